/** What two groups say, and where they differ beyond chance. */
import { specificAspects } from "../../data/dataset";
import type { Subject } from "../../data/filters";
import type { Kind } from "../../data/format";
import { Group, type Tally } from "../../data/group";
import { beyondChance } from "../../statistics/significance";

export interface Difference {
  kind: Kind;
  subject: Subject;
  tallies: [Tally, Tally];
  /** The first group's share less the second's. */
  gap: number;
  real: boolean;
}

export function differences(a: Group, b: Group): { rows: Difference[]; shared: number } {
  const { data } = a;
  const subjects: { kind: Kind; subject: Subject }[] = [
    ...specificAspects(data).flatMap((aspect) => [
      { kind: "complaint" as const, subject: { aspect, sentiment: "negative" } },
      { kind: "praise" as const, subject: { aspect, sentiment: "positive" } },
    ]),
    ...data.head.points.map(({ id, kind }) => ({ kind, subject: { point: id } })),
  ].filter(({ subject }) => a.count(subject).held + b.count(subject).held);

  // The test needs separate groups, so reviews that are in both count for the smaller only.
  const [small, large] = a.reviews.length <= b.reviews.length ? [a, b] : [b, a];
  const taken = new Set(small.reviews);
  const others = large.reviews.filter((review) => !taken.has(review));
  const rest =
    others.length === large.reviews.length ? large : new Group(data, large.scope, others);
  const real = beyondChance(
    subjects.map(({ subject }) => {
      return [small.count(subject).held, taken.size, rest.count(subject).held, others.length];
    }),
  );
  const rows = subjects.map(({ kind, subject }, place): Difference => {
    const tallies: [Tally, Tally] = [a.count(subject), b.count(subject)];
    const gap = tallies[0].held / a.reviews.length - tallies[1].held / b.reviews.length;
    return { kind, subject, tallies, gap, real: real[place]! };
  });
  return { rows, shared: large.reviews.length - others.length };
}
