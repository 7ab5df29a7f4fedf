/** What two groups say, and where they differ beyond chance. */
import { specificAspects } from "../../data/dataset";
import type { Kind } from "../../data/format";
import type { Group, Tally } from "../../data/group";
import type { Subject } from "../../data/query";
import type { Review } from "../../data/review";
import { conditions } from "../../data/tags";
import { type Case, differing } from "../../statistics/significance";

export interface Difference {
  kind: Kind;
  subject: Subject;
  tallies: [Tally, Tally];
  /** The first group's share less the second's. */
  gap: number;
  real: boolean;
}

export interface Comparison {
  /** Those beyond chance first, then by their gaps. */
  rows: Difference[];
  tested: boolean;
  byProduct: boolean;
  overlap: boolean;
}

export function compare(a: Group, b: Group): Comparison {
  const { data } = a;
  const subjects: { kind: Kind; subject: Subject }[] = [
    ...specificAspects(data).flatMap((aspect) => [
      { kind: "complaint" as const, subject: { aspect, sentiment: "negative" } },
      { kind: "praise" as const, subject: { aspect, sentiment: "positive" } },
    ]),
    ...[...data.points.values()].map(({ id, kind }) => ({ kind, subject: { point: id } })),
  ];
  const places = new Map<string, number>();
  subjects.forEach(({ subject }, place) => {
    for (const tag of conditions(data, subject).flat()) places.set(tag, place);
  });

  const byProduct = a.scope.product === undefined && b.scope.product === undefined;
  const cases = separate(a.reviews, b.reviews).flatMap((reviews, side) =>
    reviews.map(({ product, lengthClass, length, tags }): Case => {
      const says = new Set(tags.flatMap((tag) => places.get(tag) ?? []));
      return { side: side ? 1 : 0, product: byProduct ? product : "", lengthClass, length, says };
    }),
  );
  const real = differing(cases, data.head.rules);

  const rows = subjects
    .map(({ kind, subject }, place): Difference => {
      const tallies: [Tally, Tally] = [a.count(subject), b.count(subject)];
      const gap = tallies[0].held / a.reviews.length - tallies[1].held / b.reviews.length;
      return { kind, subject, tallies, gap, real: real?.has(place) ?? false };
    })
    .filter(({ tallies }) => tallies.some(({ held }) => held))
    .sort((x, y) => Number(y.real) - Number(x.real) || Math.abs(y.gap) - Math.abs(x.gap));
  const overlap = cases.length < a.reviews.length + b.reviews.length;
  return { rows, tested: real !== null, byProduct: byProduct && data.products.size > 1, overlap };
}

/**
 * The test needs sides with nothing in common. A review that both select stays with the smaller,
 * so that a part is set against the rest. One with a copy on each side tells nothing of either.
 */
function separate(a: Review[], b: Review[]): [Review[], Review[]] {
  const outside = (reviews: Review[], others: Review[], key: "index" | "original") => {
    const taken = new Set(others.map((review) => review[key]));
    return reviews.filter((review) => !taken.has(review[key]));
  };
  if (a.length <= b.length) b = outside(b, a, "index");
  else a = outside(a, b, "index");
  return [outside(a, b, "original"), outside(b, a, "original")];
}
