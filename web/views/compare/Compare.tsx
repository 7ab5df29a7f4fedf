/** Two products, periods or segments side by side. */
import { href } from "../../address";
import { Bar } from "../../controls/Bar";
import { Count, CountAndShare } from "../../controls/Count";
import type { ViewProps } from "../../controls/FilterBar";
import { ScopeFields } from "../../controls/ScopeFields";
import { Table } from "../../controls/Table";
import { type Scope, scopeOf } from "../../data/filters";
import { Group } from "../../data/group";
import { change } from "../../navigation";
import { counted, scopeName, subjectName } from "../../wording";
import { type Difference, differences } from "./differences";
import { type Sides, sidesIn, stateOf, suggestions } from "./sides";

const LETTERS = ["A", "B"];
const POINTS = 10; // those within chance fill the table up to so many

export function Compare({ data, state }: ViewProps) {
  const scope = scopeOf(data, state);
  const suggested = suggestions(data, scope);
  const sides: Sides = sidesIn(data, state) ?? suggested[0]?.[1] ?? [{}, {}];
  const address = (sides: Sides) => ({ ...stateOf(sides), ...scope });
  const edit = (place: number, changed: Scope) =>
    change(address(sides.with(place, { ...sides[place], ...changed }) as Sides));
  const groups = sides.map((side) => new Group(data, side, undefined, { heldOnly: true }));
  return (
    <>
      <div class="title">
        <h2>Compare</h2>
        <ul class="chips" data-stay>
          {suggested.map(([name, sides]) => (
            <li>
              <a href={href(address(sides))}>{name}</a>
            </li>
          ))}
        </ul>
      </div>
      <div class="sides">
        {groups.map((group, place) => (
          <section class="card" aria-label={`Side ${LETTERS[place]}`}>
            <h3>
              {LETTERS[place]}: <bdi>{scopeName(data, group.scope)}</bdi>
            </h3>
            <p>
              <Count of={group.size} noun="review" />
              {group.stars !== null && `, rated ${group.stars.toFixed(1)} of 5 on average`}
            </p>
            <div class="fields">
              <ScopeFields data={data} scope={group.scope} onChange={(c) => edit(place, c)} />
            </div>
          </section>
        ))}
      </div>
      <section class="card" id="content" tabIndex={-1}>
        {groups.every((group) => group.reviews.length) ? (
          <Result a={groups[0]!} b={groups[1]!} />
        ) : (
          <p>One side has no reviews.</p>
        )}
      </section>
    </>
  );
}

function Result({ a, b }: { a: Group; b: Group }) {
  const { rows, shared } = differences(a, b);
  rows.sort((x, y) => Number(y.real) - Number(x.real) || Math.abs(y.gap) - Math.abs(x.gap));
  const real = rows.filter((row) => row.real).length;
  const aspects = rows.filter(({ subject }) => !subject.point);
  const points = rows.filter(({ subject }) => subject.point).filter((r, i) => r.real || i < POINTS);
  return (
    <>
      <p class="lead" role="status">
        {real ? counted(real, "difference") : "No difference"} {real > 1 ? "are" : "is"} beyond
        chance.
      </p>
      {shared > 0 && (
        <p class="note">The sides overlap. In the test, a review in both counts for the smaller.</p>
      )}
      <Rows title="Aspects" rows={aspects} groups={[a, b]} />
      <Rows title="Points" rows={points} groups={[a, b]} />
    </>
  );
}

function Rows({ title, rows, groups }: { title: string; rows: Difference[]; groups: Group[] }) {
  if (!rows.length) return null;
  const sizes = groups.map((group) => group.reviews.length);
  const longest = Math.max(...rows.flatMap((row) => row.tallies.map((t, i) => t.held / sizes[i]!)));
  return (
    <Table name="differences facing" label={`${title} side by side`}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          {groups.map(({ data, scope }, place) => (
            <th scope="col">
              {LETTERS[place]}: <bdi>{scopeName(data, scope)}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ kind, subject, tallies, gap, real }) => (
          <tr class={real ? `${kind} real` : kind}>
            <th scope="row">
              <bdi>{subjectName(groups[0]!.data, subject)}</bdi>{" "}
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
  );
}
