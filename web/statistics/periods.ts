/** Months, quarters and years, and which of them suit some reviews. Months count from year 0. */
import { groupBy } from "../data/dataset";
import type { Group } from "../data/group";
import type { Review } from "../data/review";

export const UNITS = { month: 1, quarter: 3, year: 12 };
export type Unit = keyof typeof UNITS;

const MOST_PERIODS = 40; // more do not fit a chart at the width of a phone
const FEWEST_PERIODS = 4; // fewer show no trend, so a coarser unit must give as many

export interface Period {
  first: number;
  last: number;
  reviews: Review[];
}

export interface Timeline {
  unit: Unit;
  periods: Period[];
}

const ordinals = new Map<string, number>(); // many reviews have few months

export function ordinal(month: string): number {
  let known = ordinals.get(month);
  if (known === undefined) {
    known = 12 * Number(month.slice(0, -3)) + Number(month.slice(-2)) - 1;
    ordinals.set(month, known);
  }
  return known;
}

export function monthOf(ordinal: number): string {
  const year = String(Math.floor(ordinal / 12)).padStart(4, "0");
  return `${year}-${String((ordinal % 12) + 1).padStart(2, "0")}`;
}

/** Null unless the reviews span two months. */
export function timeline({ data, reviews }: Group, wanted?: string): Timeline | null {
  const dated = reviews.filter(({ month }) => month !== null);
  const times = Int32Array.from(dated, ({ month }) => ordinal(month!)).sort();
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  if (first === last) return null;
  const mostFilled = dated.length / data.head.rules.fewest_a_side;
  const units = Object.keys(UNITS) as Unit[];
  const unit = units.find((each) => each === wanted) ?? fittingUnit(last - first + 1, mostFilled);
  const size = UNITS[unit];
  const groups = groupBy(dated, ({ month }) => Math.floor(ordinal(month!) / size));
  const periods: Period[] = [];
  for (let n = Math.floor(first / size); n * size <= last; n++) {
    periods.push({
      first: Math.max(n * size, first),
      last: Math.min(n * size + size - 1, last),
      reviews: groups.get(n) ?? [],
    });
  }
  return { unit, periods };
}

/** `mostFilled` is how many periods could each have enough reviews for a share. */
function fittingUnit(months: number, mostFilled: number): Unit {
  const suits = (unit: Unit, coarser: Unit) =>
    months / UNITS[unit] <= Math.min(MOST_PERIODS, mostFilled) ||
    months / UNITS[coarser] < FEWEST_PERIODS;
  return suits("month", "quarter") ? "month" : suits("quarter", "year") ? "quarter" : "year";
}
