/** Which charts the view of trends has. */
import type { Course, Panel, Series } from "../../charts/series";
import { changesIn, specificAspects } from "../../data/dataset";
import { isWhole, SENTIMENT_OF } from "../../data/filters";
import type { Kind } from "../../data/format";
import type { Subject } from "../../data/query";
import { ranked } from "../../statistics/ranking";

const CHANGED_POINTS = 3; // charted after those of --point, the latest first
const CHARTED_POINTS = 6; // the biggest complaints make up the number

export interface Panels {
  chosen: Panel | undefined;
  points: Panel[];
  aspects: Panel[];
}

export function panelsOf({ group, steps }: Course, wanted: Subject): Panels {
  const { data, scope } = group;
  // A change's shares are those of all the reviews or of one product's, over all the months.
  const changes = (isWhole(scope) ? changesIn(data, scope.product) : []).filter(
    (change) => scope.product !== undefined || change.product === null,
  );
  const pointPanel = (point: string): Panel[] => {
    const { label: title, kind } = data.points.get(point) ?? {};
    if (!title || !kind) return [];
    const own = changes.filter((change) => change.point === point);
    return [{ title, series: [{ kind, subject: { point }, changes: own }] }];
  };
  const aspectPanel = (aspect: string): Panel => ({
    title: aspect,
    series: (["praise", "complaint"] as Kind[]).map((kind): Series => {
      const own = changes.filter((c) => c.point === null && c.aspect === aspect && c.kind === kind);
      return { kind, subject: { aspect, sentiment: SENTIMENT_OF[kind] }, changes: own };
    }),
  });
  const said = ({ series }: Panel) =>
    series
      .flatMap(({ subject }) => steps.map((step) => step.group.count(subject).held))
      .reduce((a, b) => a + b);

  const changed = [...new Set(changes.flatMap(({ point }) => point ?? []))];
  const biggest = group.points("complaint").flatMap(({ id, tally }) => (tally.held ? id : []));
  const named = [...data.points.values()].flatMap(({ id, named }) => (named ? id : []));
  const points = [...new Set([...named, ...changed.slice(0, CHANGED_POINTS), ...biggest])]
    .filter((id) => id !== wanted.point)
    .slice(0, CHARTED_POINTS);
  const aspects = specificAspects(data);
  const aspect = aspects.find((each) => wanted.point === undefined && each === wanted.aspect);
  const others = aspects.filter((each) => each !== aspect).map(aspectPanel);
  return {
    chosen: aspect === undefined ? pointPanel(wanted.point ?? "")[0] : aspectPanel(aspect),
    points: points.flatMap(pointPanel),
    aspects: ranked(others, said).map(({ item }) => item),
  };
}
