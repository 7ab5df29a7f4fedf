/** Shares over time. */
import type { State } from "../../address";
import { Count, CountAndShare } from "../../controls/Count";
import { type Option, Select } from "../../controls/fields";
import { FilterBar, type ViewProps } from "../../controls/FilterBar";
import { ShowAll } from "../../controls/ShowAll";
import { Table } from "../../controls/Table";
import { scopeOf } from "../../data/filters";
import { ENOUGH_REVIEWS, Group, tally } from "../../data/group";
import { change } from "../../navigation";
import { monthOf, type Timeline, timeline, type Unit, UNITS } from "../../statistics/periods";
import { monthName, percent, periodName, scopeName, subjectName } from "../../wording";
import { Chart } from "./Chart";
import { sharePlot, volumePlot } from "./plots";
import { type Panel, panelsOf, type Step, stepsOf } from "./series";

export function Trends({ data, state }: ViewProps) {
  const group = new Group(data, scopeOf(data, state));
  const time = timeline(group.reviews, state.unit);
  const points = data.head.points.map(({ id, label }): Option => [id, label]);
  const units = Object.keys(UNITS).map((unit): Option => [unit, `By ${unit}`]);
  return (
    <>
      <FilterBar data={data} state={state}>
        <Select
          label="Periods"
          value={state.unit}
          options={[[undefined, "To suit the data"], ...units]}
          onChange={(unit) => change({ ...state, unit })}
        />
        <Select
          label="Also chart"
          value={state.point}
          options={[[undefined, "No further point"], ...points]}
          onChange={(point) => change({ ...state, point })}
        />
      </FilterBar>
      <section class="card" id="content" tabIndex={-1}>
        <div class="title">
          <h2>Trends{time && ` by ${time.unit}`}</h2>
          <p dir="auto">{scopeName(data, group.scope)}</p>
        </div>
        <LeftOut group={group} time={time} />
        {time && time.first < time.last ? (
          <Charts group={group} time={time} state={state} />
        ) : (
          <p>These reviews do not span two months.</p>
        )}
      </section>
    </>
  );
}

function LeftOut({
  group: { data, scope, reviews },
  time,
}: {
  group: Group;
  time: Timeline | null;
}) {
  const undated = tally(data, { ...scope, dated: "no" }, reviews);
  const strays = time
    ? [{ to: monthOf(time.first - 1) }, { from: monthOf(time.last + 1) }]
        .map((period) => ({ period, count: tally(data, { ...scope, ...period }, reviews) }))
        .filter(({ count }) => count.held)
    : [];
  return (
    <p class="note left-out">
      Not drawn: <Count of={undated} noun="undated review" />
      {strays.map(({ period, count }) => (
        <>
          , and <Count of={count} noun="review" /> dated long {period.to ? "before" : "after"} the
          rest
        </>
      ))}
      .
    </p>
  );
}

function Charts({ group, time, state }: { group: Group; time: Timeline; state: State }) {
  const steps = stepsOf(group.data, group.scope, time);
  const panels = panelsOf(group, steps, state.point);
  return (
    <>
      <Chart draw={(width) => volumePlot(steps, time.unit, width)} />
      <p class="note">
        The share of each {time.unit}’s reviews that <b class="praise">praise</b> and{" "}
        <b class="complaint">complain</b>, with its 90% interval. A dashed line marks a detected
        change. A dot opens its reviews; a hollow one rests on fewer than {ENOUGH_REVIEWS}, and may
        lie above the scale.
      </p>
      <div class="panels">
        {panels.map(({ title, series }) => (
          <figure key={title}>
            <h3 dir="auto">{title}</h3>
            <Chart draw={(width) => sharePlot(steps, time.unit, width, series)} />
            {series.map(
              ({ kind, change }) =>
                change && (
                  <p class="note">
                    <b class={kind}>┆ Since {monthName(change.since)}</b>: {kind} in{" "}
                    {percent(change.after)}, from {percent(change.before)}
                  </p>
                ),
            )}
          </figure>
        ))}
      </div>
      <ShowAll state={state} list="periods" more="Show the same as a table" />
      {state.all === "periods" && <Figures steps={steps} unit={time.unit} panels={panels} />}
    </>
  );
}

function Figures({ steps, unit, panels }: { steps: Step[]; unit: Unit; panels: Panel[] }) {
  const series = panels.flatMap((panel) => panel.series);
  return (
    <Table name="periods" label="Reviews by period">
      <thead>
        <tr>
          <th scope="col">Period</th>
          <th scope="col">Reviews</th>
          {series.map(({ subject }) => (
            <th scope="col">{subjectName(steps[0]!.group.data, subject)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {steps
          .filter(({ reviews }) => reviews.length)
          .map(({ first, group, reviews }) => (
            <tr>
              <th scope="row">{periodName(first, unit)}</th>
              <td>
                <Count of={group.size} />
              </td>
              {series.map(({ kind, subject }) => (
                <td class={kind}>
                  <CountAndShare of={group.count(subject)} among={reviews.length} />
                </td>
              ))}
            </tr>
          ))}
      </tbody>
    </Table>
  );
}
