import type { State } from "../../address";
import { barPlot, measure } from "../../charts/bars";
import { SaveChart } from "../../charts/SaveChart";
import { Bar } from "../../controls/Bar";
import { CountAndShare } from "../../controls/Count";
import { ShowAll } from "../../controls/ShowAll";
import { SubjectName } from "../../controls/SubjectName";
import { Table } from "../../controls/Table";
import type { Group } from "../../data/group";
import { scopeName, subjectName } from "../../wording";
import type { Difference } from "./differences";

const SHOWN = 7;

interface Props {
  title: string;
  rows: Difference[];
  groups: Group[];
  state: State;
}

export function sideName({ data, scope }: Group, place: number): string {
  return `${"AB"[place]}: ${scopeName(data, scope)}`;
}

export function DifferenceTable({ title, rows, groups, state }: Props) {
  if (!rows.length) return null;
  const { data } = groups[0]!;
  const list = title.toLowerCase();
  const shown = state.all === list ? rows : rows.slice(0, SHOWN);
  const rest = rows.slice(SHOWN);
  const real = rest.filter((row) => row.real).length;
  const sizes = groups.map((group) => group.reviews.length);
  const longest = Math.max(...rows.flatMap((row) => row.tallies.map((t, i) => t.held / sizes[i]!)));
  const bars = shown.map(({ kind, subject, tallies, real }) => ({
    label: `${real ? "* " : ""}${subjectName(data, subject)}`,
    left: measure(kind, tallies[0], sizes[0]!),
    right: measure(kind, tallies[1], sizes[1]!),
  }));
  const notes = groups.map((group, i) => `${["Left", "Right"][i]}, ${sideName(group, i)}`);
  return (
    <>
      <Table name="differences facing" label={`${title} side by side`}>
        <thead>
          <tr>
            <th scope="col">{title}</th>
            {groups.map((group, place) => (
              <th scope="col">
                <bdi>{sideName(group, place)}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ kind, subject, tallies, gap, real }) => (
            <tr class={real ? `${kind} real` : kind}>
              <th scope="row">
                <SubjectName data={data} subject={subject} />{" "}
                {real && <small class="tag">more in {gap > 0 ? "A" : "B"}</small>}
              </th>
              {tallies.map((tally, place) => (
                <td>
                  <div class="measure">
                    <Bar length={tally.held / sizes[place]! / longest} />
                    <CountAndShare of={tally} among={sizes[place]!} />
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      <div class="under">
        {rest.length > 0 && (
          <ShowAll
            state={state}
            list={list}
            more={`Show ${rest.length} more${real ? ` (${real} beyond chance)` : ""}`}
          />
        )}
        <SaveChart
          title={`${title} side by side`}
          notes={[...notes, "* marks a difference beyond chance."]}
          draw={(width) => barPlot(bars, width)}
        />
      </div>
    </>
  );
}
