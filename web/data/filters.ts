/** Which reviews an address means. Every count and every list on the page comes through here. */
import type { Dataset } from "./dataset";
import type { Finding, Kind } from "./format";
import type { Filters, Scope, Subject } from "./query";
import type { Review } from "./review";
import { conditions } from "./tags";

export const SENTIMENT_OF: Record<Kind, string> = {
  complaint: "negative",
  praise: "positive",
  request: "request",
};

export function scopeKeys(data: Dataset): (keyof Scope)[] {
  const segments = data.head.by.map((column) => `by.${column}` as const);
  return ["product", "stars", "from", "to", "dated", "q", ...segments];
}

export function scopeOf(data: Dataset, filters: Filters): Scope {
  const keys = scopeKeys(data).filter((key) => filters[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, filters[key]]));
}

/** Whether it is all the reviews or all of one product's, which the run has figures for. */
export function isWhole(scope: Scope): boolean {
  return Object.keys(scope).every((key) => key === "product");
}

export function subjectOf({ point, aspect, kind }: Finding): Subject {
  if (point !== null) return { point };
  return { aspect: aspect ?? undefined, sentiment: SENTIMENT_OF[kind] };
}

export function select(data: Dataset, filters: Filters, among = data.reviews): Review[] {
  let left = among;
  const keep = (wanted: string | undefined, test: (review: Review, wanted: string) => boolean) => {
    if (wanted !== undefined) left = left.filter((review) => test(review, wanted));
  };
  keep(filters.product, ({ product }, wanted) => product === wanted);
  keep(filters.file, ({ file }, wanted) => file === wanted);
  keep(filters.row, ({ row }, wanted) => row === Number(wanted));
  data.head.by.forEach((column, place) => {
    keep(filters[`by.${column}`], ({ kept }, wanted) => kept[place] === wanted);
  });
  // The copies of a review differ in the above, so any of them may be the one that is counted.
  const repeats = data.head.reviews < data.head.input.analysed;
  if (repeats && filters.product === undefined) left = withoutRepeats(left);
  keep(filters.stars, ({ stars }, wanted) => wanted.includes(wholeStars(stars)));
  keep(filters.from, ({ month }, first) => month !== null && month >= first);
  keep(filters.to, ({ month }, last) => month !== null && month.slice(0, last.length) <= last);
  keep(filters.dated, ({ month }, wanted) => (month === null) === (wanted === "no"));
  keep(filters.q || undefined, ({ index }, query) => data.texts.search(query)[index]!);
  for (const condition of conditions(data, filters)) {
    const wanted = new Set(condition);
    left = left.filter(({ tags }) => tags.some((tag) => wanted.has(tag)));
  }
  return left;
}

function withoutRepeats(reviews: Review[]): Review[] {
  const seen = new Set<number>();
  return reviews.filter(({ original }) => !seen.has(original) && seen.add(original));
}

function wholeStars(stars: number | null): string {
  return stars === null ? "none" : String(Math.round(stars));
}
