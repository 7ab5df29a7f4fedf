/** Which reviews an address means. Every count and every list on the page comes through here. */
import type { Dataset, Review } from "./dataset";
import type { Finding } from "./format";
import { conditions } from "./tags";

/** Whose reviews, and from when. An empty product or segment is that of the reviews without one. */
export interface Scope {
  product?: string;
  /** Whole stars, as in "1,2", or "none". */
  stars?: string;
  /** Months, both included. */
  from?: string;
  to?: string;
  dated?: string;
  [column: `by.${string}`]: string | undefined;
}

/** What the reviews say. With an aspect, the sentiment is the one towards that aspect. */
export type Subject = {
  aspect?: string;
  sentiment?: string;
  point?: string;
  target?: string;
};

export interface Filters extends Scope, Subject {
  file?: string;
  row?: string;
  q?: string;
}

type Test = (review: Review) => boolean;

export function scopeKeys(data: Dataset): (keyof Scope)[] {
  const segments = data.columns.map((column) => `by.${column}` as const);
  return ["product", "stars", "from", "to", "dated", ...segments];
}

export function scopeOf(data: Dataset, filters: Filters): Scope {
  const keys = scopeKeys(data).filter((key) => filters[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, filters[key]]));
}

export function subjectOf({ point, aspect, kind }: Finding): Subject {
  if (point !== null) return { point };
  return { aspect: aspect ?? undefined, sentiment: kind === "praise" ? "positive" : "negative" };
}

/** Applies every filter but `q`, which needs the texts. */
export function select(data: Dataset, filters: Filters, among = data.reviews): Review[] {
  return tests(data, filters).reduce((left, test) => left.filter(test), among);
}

function tests(data: Dataset, filters: Filters): Test[] {
  const all: Test[] = [];
  const add = (wanted: string | undefined, test: (review: Review, wanted: string) => boolean) => {
    if (wanted !== undefined) all.push((review) => test(review, wanted));
  };
  add(filters.product, ({ product }, wanted) => product === wanted);
  add(filters.file, ({ file }, wanted) => file === wanted);
  add(filters.row, ({ row }, wanted) => row === Number(wanted));
  add(filters.stars, ({ stars }, wanted) => wanted.includes(wholeStars(stars)));
  add(filters.from, ({ month }, first) => month !== null && month >= first);
  add(filters.to, ({ month }, last) => month !== null && month.slice(0, last.length) <= last);
  add(filters.dated, ({ month }, wanted) => (month === null) === (wanted === "no"));
  data.columns.forEach((column, place) => {
    add(filters[`by.${column}`], ({ segments }, wanted) => segments[place] === wanted);
  });
  for (const condition of conditions(data, filters)) {
    const wanted = new Set(condition);
    all.push(({ tags }) => tags.some((tag) => wanted.has(tag)));
  }
  return all;
}

function wholeStars(stars: number | null): string {
  return stars === null ? "none" : String(Math.round(stars));
}
