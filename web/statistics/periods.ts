/** Months, quarters and years, and which of them suit some reviews. Months count from year 0. */
import { groupBy, type Review } from "../data/dataset";

export const UNITS = { month: 1, quarter: 3, year: 12 };
export type Unit = keyof typeof UNITS;

const MOST_PERIODS = 40; // more do not fit a chart at the width of a phone
const FEWEST_PERIODS = 4; // fewer show no trend, so a coarser unit must give as many
const REVIEWS_A_PERIOD = 20; // fewer give no share to speak of, as in `findings/changes.py`
const MOST_STRAYS = 0.02; // of the reviews at each end: slips are rare, and more is a real period

export interface Period {
  first: number;
  last: number;
  reviews: Review[];
}

export interface Timeline {
  unit: Unit;
  periods: Period[];
  /** The months drawn. Reviews outside them have dates far from all the others. */
  first: number;
  last: number;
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

/** Null without dates. */
export function timeline(reviews: Review[], wanted?: string): Timeline | null {
  const dated = reviews.filter(({ month }) => month !== null);
  if (!dated.length) return null;
  const times = Int32Array.from(dated, ({ month }) => ordinal(month!));
  const [first, last] = usualRange(times.slice().sort());
  const units = Object.keys(UNITS) as Unit[];
  const unit = units.find((each) => each === wanted) ?? fittingUnit(last - first + 1, dated.length);
  const size = UNITS[unit];
  const drawn = dated.filter((_, i) => times[i]! >= first && times[i]! <= last);
  const groups = groupBy(drawn, ({ month }) => Math.floor(ordinal(month!) / size));
  const periods: Period[] = [];
  for (let n = Math.floor(first / size); n * size <= last; n++) {
    periods.push({
      first: Math.max(n * size, first),
      last: Math.min(n * size + size - 1, last),
      reviews: groups.get(n) ?? [],
    });
  }
  return { unit, periods, first, last };
}

/** From the bulk of the sorted months outwards, as far as a gap that is longer than the bulk. */
function usualRange(times: Int32Array): [number, number] {
  const strays = times.length < 4 ? 0 : Math.ceil(MOST_STRAYS * times.length);
  let [low, high] = [strays, times.length - 1 - strays];
  const gap = Math.max(times[high]! - times[low]!, UNITS.year);
  while (low > 0 && times[low]! - times[low - 1]! <= gap) low--;
  while (high < times.length - 1 && times[high + 1]! - times[high]! <= gap) high++;
  return [times[low]!, times[high]!];
}

function fittingUnit(months: number, reviews: number): Unit {
  const suits = (unit: Unit, coarser: Unit) => {
    const periods = months / UNITS[unit];
    const enough = periods <= MOST_PERIODS && reviews / periods >= REVIEWS_A_PERIOD;
    return enough || months / UNITS[coarser] < FEWEST_PERIODS;
  };
  return suits("month", "quarter") ? "month" : suits("quarter", "year") ? "quarter" : "year";
}
