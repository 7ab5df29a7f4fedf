/**
 * Whether two sides differ beyond chance, among reviews that are alike. It repeats the test in
 * `findings/significance.py`, which explains the equations, and a test keeps the two equal.
 */
import { ibeta } from "jstat";
import { groupBy } from "../data/dataset";
import type { Rules } from "../data/format";

export interface Case {
  side: 0 | 1;
  product: string;
  lengthClass: number;
  length: number;
  /** The places of the subjects that it says. */
  says: Iterable<number>;
}

/** Of each side. */
type Pair = [number, number];

/** One subject's, over the strata that hold both sides. The counts are the first side's. */
interface Sums {
  observed: number;
  total: number;
  expectedByReviews: number;
  expectedByLength: number;
  variance: number;
}

/** The places of the subjects that differ. Null if none could be tested. */
export function differing(cases: Case[], rules: Rules): Set<number> | null {
  const [reviews, characters] = [count(cases, one), count(cases, lengthOf)];
  const byProduct = sumStrata(cases, ({ product }) => product, one);
  const byLength = sumStrata(cases, (each) => `${each.lengthClass} ${each.product}`, lengthOf);
  const tests = [...reviews.saying]
    .filter(([, said]) => said[0] + said[1] >= rules.fewest_saying)
    .map(([subject, said]) => {
      const theirs = characters.saying.get(subject)!;
      const silentMeans = ([0, 1] as const).map(
        (side) => (characters.all[side] - theirs[side]) / (reviews.all[side] - said[side] || 1),
      );
      const likeLengths = Math.max(...silentMeans) <= rules.like_lengths * Math.min(...silentMeans);
      const sums = (likeLengths ? byProduct : byLength).get(subject);
      const shares: Pair = [said[0] / reviews.all[0], said[1] / reviews.all[1]];
      const tested = sums !== undefined && sums.variance > 0;
      return { subject, tested, p: tested ? pValue(sums, shares, rules.least_ratio) : 1 };
    })
    .sort((a, b) => a.p - b.p);
  if (!tests.some(({ tested }) => tested)) return null;
  // Benjamini and Hochberg's procedure.
  const last = tests.findLastIndex(
    ({ p }, rank) => p <= (rules.false_discovery_rate * (rank + 1)) / tests.length,
  );
  return new Set(tests.slice(0, last + 1).map(({ subject }) => subject));
}

const one = () => 1;
const lengthOf = ({ length }: Case) => length || 1;

/** The weight of all the reviews, and of those that say each subject. */
function count(cases: Case[], weight: (each: Case) => number) {
  const all: Pair = [0, 0];
  const saying = new Map<number, Pair>();
  for (const each of cases) {
    all[each.side] += weight(each);
    for (const subject of each.says) {
      if (!saying.has(subject)) saying.set(subject, [0, 0]);
      saying.get(subject)![each.side] += weight(each);
    }
  }
  return { all, saying };
}

function sumStrata(
  cases: Case[],
  stratumOf: (each: Case) => string,
  length: (each: Case) => number,
): Map<number, Sums> {
  const sums = new Map<number, Sums>();
  for (const stratum of groupBy(cases, stratumOf).values()) {
    const { all: sizes, saying } = count(stratum, one);
    if (sizes.includes(0)) continue;
    const lengths = count(stratum, length).all;
    const [n, w] = [stratum.length, sizes[0] / stratum.length];
    for (const [subject, said] of saying) {
      const m = said[0] + said[1];
      const sum = sums.get(subject) ?? {
        observed: 0,
        total: 0,
        expectedByReviews: 0,
        expectedByLength: 0,
        variance: 0,
      };
      sum.observed += said[0];
      sum.total += m;
      sum.expectedByReviews += m * w;
      sum.expectedByLength += (m * lengths[0]) / (lengths[0] + lengths[1]);
      sum.variance += (w * (1 - w) * m * (n - m)) / (n - 1);
      sums.set(subject, sum);
    }
  }
  return sums;
}

/** 1 for a small ratio: filtering those out afterwards would void the false discovery rate. */
function pValue(sums: Sums, [share, others]: Pair, leastRatio: number): number {
  const { total, variance } = sums;
  const bounds = [sums.expectedByReviews, sums.expectedByLength];
  let observed = sums.observed;
  let expected = Math.min(Math.max(observed, Math.min(...bounds)), Math.max(...bounds));
  if (observed < expected) {
    [observed, expected, share, others] = [total - observed, total - expected, others, share];
  }
  const matters =
    observed > expected &&
    observed * (total - expected) >= leastRatio * expected * (total - observed) &&
    share >= leastRatio * others;
  if (!matters) return 1;
  const scale = (expected * (1 - expected / total)) / variance;
  const hits = (observed - 0.5) * scale + 0.5;
  return Math.min(2 * ibeta(expected / total, hits, total * scale - hits + 1), 1);
}
