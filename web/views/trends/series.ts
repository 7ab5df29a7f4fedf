/** What the charts of trends show, apart from how. */
import { type Dataset, specificAspects } from "../../data/dataset";
import { type Scope, type Subject, subjectOf } from "../../data/filters";
import type { Change, Kind } from "../../data/format";
import { Group } from "../../data/group";
import { monthOf, type Period, type Timeline } from "../../statistics/periods";
import { ranked } from "../../statistics/ranking";
import { subjectName } from "../../wording";
import { changesIn } from "../overview/Changes";

const CHANGED_POINTS = 4; // charted without being asked for, the strongest first

export interface Step extends Period {
  group: Group;
}

export interface Series {
  kind: Kind;
  subject: Subject;
  change: Change | undefined;
}

export interface Panel {
  title: string;
  series: Series[];
}

export function stepsOf(data: Dataset, scope: Scope, { periods }: Timeline): Step[] {
  return periods.map((period) => {
    const within = { ...scope, from: monthOf(period.first), to: monthOf(period.last) };
    return { ...period, group: new Group(data, within, period.reviews) };
  });
}

/** The chosen point, the points that changed, then each aspect that is praised or complained of. */
export function panelsOf(group: Group, steps: Step[], chosenPoint: string | undefined): Panel[] {
  const { data, scope } = group;
  const { product, from, to, ...narrower } = scope;
  const changes = (Object.keys(narrower).length ? [] : changesIn(data, product)).filter(
    (change) => product !== undefined || change.product === null,
  );
  const series = (kind: Kind, subject: Subject): Series => {
    const key = JSON.stringify(subject);
    return { kind, subject, change: changes.find((c) => JSON.stringify(subjectOf(c)) === key) };
  };
  const changed = changes.flatMap(({ point }) => point ?? []).slice(0, CHANGED_POINTS);
  const points = [...new Set([chosenPoint ?? "", ...changed])]
    .flatMap((id) => data.points.get(id) ?? [])
    .map(({ id: point, kind }) => {
      return { title: subjectName(data, { point }), series: [series(kind, { point })] };
    });
  const aspects = specificAspects(data).map((aspect) => ({
    title: aspect,
    series: [
      series("praise", { aspect, sentiment: "positive" }),
      series("complaint", { aspect, sentiment: "negative" }),
    ],
  }));
  const said = ({ series }: Panel) =>
    series
      .flatMap(({ subject }) => steps.map((step) => step.group.count(subject).held))
      .reduce((a, b) => a + b);
  return [...points, ...ranked(aspects, said).map(({ item }) => item)];
}
