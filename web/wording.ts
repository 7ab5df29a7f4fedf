/** Numbers, dates and filters in words. */
import { type Dataset, GENERAL, productName } from "./data/dataset";
import type { Filters, Scope, Subject } from "./data/filters";
import type { Unit } from "./statistics/periods";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export const number = new Intl.NumberFormat("en").format;

export const SENTIMENTS = new Map([
  ["negative", "Complaints"],
  ["positive", "Praise"],
  ["request", "Requests"],
  ["neutral", "Neutral mentions"],
]);

export const RATINGS = new Map([
  ["1,2", "1 or 2 stars"],
  ["4,5", "4 or 5 stars"],
  ...[1, 2, 3, 4, 5].map((stars) => [String(stars), counted(stars, "star")] as const),
  ["none", "Unrated"],
]);

export function plural(count: number, noun: string): string {
  return count === 1 ? noun : `${noun}s`;
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${plural(count, noun)}`;
}

/** Never rounded to none or to all. */
export function percent(share: number): string {
  if (!share) return "0%";
  if (share < 0.001) return "<0.1%";
  if (share > 0.99 && share < 1) return ">99%";
  return `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

export function monthName(month: string): string {
  const [year, index] = month.split("-");
  return `${MONTHS[Number(index) - 1] ?? ""} ${year}`.trim();
}

export function periodName(first: number, unit: Unit): string {
  const [year, month] = [Math.floor(first / 12), first % 12];
  if (unit === "year") return String(year);
  return `${unit === "month" ? MONTHS[month] : `Q${Math.floor(month / 3) + 1}`} ${year}`;
}

export function aspectName(aspect: string): string {
  return aspect === GENERAL ? "anything else" : aspect;
}

export function subjectName(data: Dataset, { point, aspect, sentiment }: Subject): string {
  if (point !== undefined) return `“${data.points.get(point)?.label ?? point}”`;
  const said = sentiment === undefined ? "Mentions" : (SENTIMENTS.get(sentiment) ?? sentiment);
  if (aspect === undefined) return said;
  const link = sentiment === "positive" ? "for" : said.endsWith("entions") ? "of" : "about";
  return `${said} ${link} ${aspectName(aspect)}`;
}

export function segmentName(column: string, value: string): string {
  return `${column}: ${value || "(empty)"}`;
}

/** Each filter that is set, in words, with its keys in the address. */
export function filterNames(data: Dataset, filters: Filters): [string, (keyof Filters)[]][] {
  const { product, point, aspect, sentiment, target, stars, from, to, dated, row, q } = filters;
  const names: [string, (keyof Filters)[]][] = [];
  const add = (name: string, ...keys: (keyof Filters)[]) => names.push([name, keys]);
  if (product !== undefined) add(productName(data, product), "product");
  if (point !== undefined) add(subjectName(data, { point }), "point");
  if ((aspect ?? sentiment) !== undefined) {
    add(subjectName(data, { aspect, sentiment }), "aspect", "sentiment");
  }
  if (target !== undefined) add(`Naming “${target}”`, "target");
  if (stars !== undefined) add(RATINGS.get(stars) ?? `${stars} stars`, "stars");
  if (from && to) add([...new Set([from, to])].map(monthName).join(" to "), "from", "to");
  else if (from) add(`Since ${monthName(from)}`, "from");
  else if (to) add(`Up to ${monthName(to)}`, "to");
  if (dated !== undefined) add(dated === "no" ? "Undated" : "Dated", "dated");
  for (const column of data.columns) {
    const value = filters[`by.${column}`];
    if (value !== undefined) add(segmentName(column, value), `by.${column}`);
  }
  if (row !== undefined) add(`Row ${row}`, "file", "row");
  if (q?.trim()) add(`Containing “${q.trim()}”`, "q");
  return names;
}

export function scopeName(data: Dataset, scope: Scope): string {
  const names = filterNames(data, scope).map(([name]) => name);
  return names.join(" · ") || "All reviews";
}
