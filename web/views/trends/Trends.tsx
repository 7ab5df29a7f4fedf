/** Shares over time. */
import type { State } from "../../address";
import { Chart } from "../../charts/Chart";
import { SaveChart } from "../../charts/SaveChart";
import { type Course, courseOf, type Panel } from "../../charts/series";
import { volumePlot } from "../../charts/time";
import { SearchFigure, TrendFigure } from "../../charts/TrendFigure";
import { Count } from "../../controls/Count";
import { type Option, Select } from "../../controls/fields";
import { FilterBar, type ViewProps } from "../../controls/FilterBar";
import { pointOptions } from "../../controls/pointOptions";
import { ShowAll } from "../../controls/ShowAll";
import { scopeOf } from "../../data/filters";
import { Group, tally } from "../../data/group";
import { change } from "../../navigation";
import { UNITS } from "../../statistics/periods";
import { intervalName, scopeName, whyUntested } from "../../wording";
import { Figures } from "./Figures";
import { panelsOf } from "./panels";

export function Trends({ data, state }: ViewProps) {
  const group = new Group(data, scopeOf(data, state));
  const course = courseOf(group, state.unit);
  const units = Object.keys(UNITS).map((unit): Option => [unit, `By ${unit}`]);
  // No undated review passes From or To, yet any of them may belong in those months.
  const undated = tally(data, { ...group.scope, from: undefined, to: undefined, dated: "no" });
  return (
    <>
      <FilterBar data={data} state={state}>
        <Select
          label="Periods"
          value={state.unit}
          options={[[undefined, "To suit the data"], ...units]}
          onChange={(unit) => change({ ...state, unit })}
        />
      </FilterBar>
      <section class="card" id="content" tabIndex={-1}>
        <div class="toolbar">
          <div class="title">
            <h2>Trends{course && ` by ${course.unit}`}</h2>
            <p dir="auto">{scopeName(data, group.scope)}</p>
          </div>
          <Select
            label="Chart a point"
            value={state.point}
            options={[[undefined, "Choose one"], ...pointOptions(group, state.point)]}
            onChange={(point) => change({ ...state, point, aspect: undefined })}
          />
        </div>
        {undated.held > 0 && (
          <p class="note left-out">
            Not drawn: <Count of={undated} noun="undated review" />.
          </p>
        )}
        {state.q && <SearchFigure group={group} unit={state.unit} />}
        {course ? (
          <Charts course={course} state={state} />
        ) : (
          <p>These reviews do not span two months.</p>
        )}
      </section>
    </>
  );
}

function Charts({ course, state }: { course: Course; state: State }) {
  const { data, scope } = course.group;
  const { chosen, points, aspects } = panelsOf(course, state);
  const series = [chosen ?? [], points, aspects].flat().flatMap((panel) => panel.series);
  const volume = (width: number) => volumePlot(course, width);
  const title = `Reviews by ${course.unit}`;
  const figures = (panels: Panel[]) => (
    <div class="panels">
      {panels.map((panel) => (
        <TrendFigure course={course} panel={panel} />
      ))}
    </div>
  );
  return (
    <>
      <p class="note">
        The share of each {course.unit}’s reviews that <b class="praise">praise</b> and{" "}
        <b class="complaint">complain</b>, with its {intervalName(data)}. A dashed line marks a
        detected change. A dot opens its reviews; a hollow one rests on fewer than{" "}
        {data.head.rules.enough_reviews}, and may lie above the scale. {whyUntested(course.group)}
      </p>
      {chosen && <TrendFigure course={course} panel={chosen} chosen />}
      <figure>
        <div class="under">
          <h3>{title}</h3>
          <SaveChart title={title} notes={[scopeName(data, scope)]} draw={volume} />
        </div>
        <Chart draw={volume} />
      </figure>
      {figures(points)}
      {figures(aspects)}
      <ShowAll state={state} list="periods" more="Show the same as tables" />
      {state.all === "periods" && <Figures course={course} series={series} />}
    </>
  );
}
