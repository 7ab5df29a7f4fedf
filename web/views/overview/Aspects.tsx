/** Complaints against praise for each aspect, with what a checked sample says of the counts. */
import { barPlot, measure } from "../../charts/bars";
import { SaveChart } from "../../charts/SaveChart";
import { Bar } from "../../controls/Bar";
import { Count, CountAndShare } from "../../controls/Count";
import { Table } from "../../controls/Table";
import { type AspectTallies, aspectTallies, type Group, type Tally } from "../../data/group";
import { GENERAL } from "../../data/points";
import { aspectName, counted, scopeName } from "../../wording";
import { Checked } from "./Checked";

const TARGETS = 5;

export function Aspects({ group, aspects }: { group: Group; aspects: AspectTallies[] }) {
  const { head, products } = group.data;
  const checked = group.checked;
  const hasRow = ({ aspect, judged }: AspectTallies) =>
    judged || checked?.aspects.some((each) => each.aspect === aspect && each.share);
  const judged = aspects.filter(hasRow).sort((a, b) => b.judged - a.judged);
  const neutral = aspects.filter((each) => each.mentions.total && !hasRow(each));
  const absent = aspects.filter((each) => !each.mentions.total && !hasRow(each));
  const general = aspectTallies(group, GENERAL);
  const longest = Math.max(...judged.flatMap((each) => [each.praise.total, each.complaints.total]));
  const stakes = judged.map(({ aspect }) => group.stake({ aspect }));
  const rated = stakes.some((stake) => stake !== null);
  const among = group.size.total;
  const bars = judged.map(({ aspect, complaints, praise }) => ({
    label: aspect,
    left: measure("complaint", complaints, among),
    right: measure("praise", praise, among),
  }));

  const cell = (tally: Tally, look: string) => {
    const { aspect, sentiment } = tally.filters;
    const check = checked?.aspects.find((c) => c.aspect === aspect && c.sentiment === sentiment);
    return (
      <td class={look}>
        <div class="measure">
          <Bar length={tally.total / longest} />
          <CountAndShare of={tally} among={among} />
        </div>
        {check && <Checked data={group.data} check={check} />}
      </td>
    );
  };
  return (
    <section class="card">
      <div class="under">
        <h3>Aspect by aspect</h3>
        {bars.length > 0 && (
          <SaveChart
            title="Complaints and praise by aspect"
            notes={[
              `${scopeName(group.data, group.scope)}: ${counted(among, "review")}. Complaints are on the left.`,
            ]}
            draw={(width) => barPlot(bars, width)}
          />
        )}
      </div>
      {judged.length > 0 && (
        <Table name="aspects facing" label="Reviews by aspect">
          <thead>
            <tr>
              <th scope="col">Aspect</th>
              <th scope="col" class="complaint">
                Complaints
              </th>
              <th scope="col" class="praise">
                Praise
              </th>
              {rated && (
                <th scope="col" class="stake">
                  Stars at stake
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {judged.map(({ aspect, complaints, praise, thin }, place) => (
              <tr>
                <th scope="row">
                  <bdi>{aspect}</bdi> {thin && <small class="thin">thin evidence</small>}
                  <Named label="Named" tallies={group.targets(aspect).slice(0, TARGETS)} />
                </th>
                {cell(complaints, "complaint")}
                {cell(praise, "praise")}
                {rated && <td class="stake">{stakes[place]?.toFixed(2)}</td>}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      <Named label="Only neutral mentions" tallies={neutral.map((each) => each.mentions)} />
      {absent.length > 0 && (
        <p class="note">Not mentioned: {absent.map((each) => each.aspect).join(", ")}.</p>
      )}
      {general.judged > 0 && (
        <p class="note">
          About {aspectName(GENERAL)}, such as the whole product: complaints in{" "}
          <Count of={general.complaints} noun="review" /> and praise in{" "}
          <Count of={general.praise} noun="review" />.
        </p>
      )}
      {head.checked && (
        <p class="note">
          {checked
            ? `Corrected shares, precision and recall come from a checked sample of ${counted(checked.reviews, "review")}.`
            : `These counts are not corrected. The checked sample holds for all ${products.size > 1 ? "products" : "reviews"} together, without filters.`}
        </p>
      )}
    </section>
  );
}

function Named({ label, tallies }: { label: string; tallies: Tally[] }) {
  if (!tallies.length) return null;
  return (
    <p class="note">
      {label}:{" "}
      {tallies.map((tally, place) => (
        <>
          {place > 0 && ", "}
          <bdi>{tally.filters.target ?? tally.filters.aspect}</bdi> (<Count of={tally} />)
        </>
      ))}
    </p>
  );
}
