import { SubjectName } from "../controls/SubjectName";
import { scopeOf } from "../data/filters";
import { Group } from "../data/group";
import {
  CHANGE_VERBS,
  changeTime,
  intervalName,
  percent,
  scopeName,
  subjectName,
} from "../wording";
import { Chart } from "./Chart";
import { SaveChart } from "./SaveChart";
import { type Course, courseOf, type Panel } from "./series";
import { sharePlot } from "./time";

const COLOURS = "Green is praise, and orange complaints.";

interface Props {
  course: Course;
  panel: Panel;
  /** Whether it is the one that the address asks for. */
  chosen?: boolean;
}

/** One chart of shares, with its changes in words. */
export function TrendFigure({ course, panel: { title, series }, chosen }: Props) {
  const { data, scope } = course.group;
  const draw = (width: number) => sharePlot(course, series, width);
  const captions = series.flatMap(({ kind, subject, changes }) =>
    changes.map((change) => {
      const what = subject.point ? "It" : kind === "praise" ? "Praise" : "Complaints";
      const shares = `from ${percent(change.before)} to ${percent(change.after)}`;
      return {
        kind,
        text: `${what} ${CHANGE_VERBS[change.shape]} ${shares} ${changeTime(data, change)}.`,
      };
    }),
  );
  const about = `${scopeName(data, scope)}. The share of each ${course.unit}’s reviews, with its ${intervalName(data)}.`;
  const notes = [series.length > 1 ? `${about} ${COLOURS}` : about, ...captions.map((c) => c.text)];
  return (
    <figure tabIndex={-1} data-target={chosen || undefined}>
      <div class="under">
        <h3>
          {series[0]?.subject.point ? (
            <SubjectName data={data} subject={series[0].subject} />
          ) : (
            <bdi>{title}</bdi>
          )}
        </h3>
        <SaveChart title={title} notes={notes} draw={draw} />
      </div>
      <Chart draw={draw} />
      {captions.map(({ kind, text }) => (
        <p class={`caption ${kind}`}>{text}</p>
      ))}
    </figure>
  );
}

/** How large a share the reviews that a search found are, of those that it searched. */
export function SearchFigure({ group: { data, scope }, unit }: { group: Group; unit?: string }) {
  const course = courseOf(new Group(data, scopeOf(data, { ...scope, q: undefined })), unit);
  const subject = { q: scope.q };
  const series = [{ kind: "neutral" as const, subject, changes: [] }];
  return (
    course && <TrendFigure course={course} panel={{ title: subjectName(data, subject), series }} />
  );
}
