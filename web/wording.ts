/** Numbers, dates and filters in words. */
import { type Dataset, productName } from "./data/dataset";
import type { Change, Kind } from "./data/format";
import type { Group } from "./data/group";
import { GENERAL } from "./data/points";
import type { Filters, Scope, Subject } from "./data/query";
import type { Unit } from "./statistics/periods";

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export const number = new Intl.NumberFormat("en").format;

export const KINDS = new Map<Kind, string>([
  ["complaint", "Complaints"],
  ["praise", "Praise"],
  ["request", "Requests"],
]);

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

export function intervalName(data: Dataset): string {
  return `${percent(data.head.rules.interval_level)} interval`;
}

/** As "12 (5.0%)": without the brackets it reads as one number. */
export function countAndShare(count: number, among: number): string {
  return `${number(count)} (${percent(count / among)})`;
}

export function rated(stars: number | null): string {
  return stars === null ? "" : `, rated ${stars.toFixed(1)} of 5 on average`;
}

/** A month or a day, as "Mar 2025" or "14 Mar 2025". */
export function dateName(date: string): string {
  const [year, month, day] = date.split("-");
  return [Number(day), MONTHS[Number(month) - 1], year].filter(Boolean).join(" ");
}

export function spanName(from: string, to: string): string {
  return [...new Set([from, to])].map(dateName).join(" to ");
}

export function periodName(first: number, unit: Unit): string {
  const [year, month] = [Math.floor(first / 12), first % 12];
  if (unit === "year") return String(year);
  return `${unit === "month" ? MONTHS[month] : `Q${Math.floor(month / 3) + 1}`} ${year}`;
}

export function aspectName(aspect: string): string {
  return aspect === GENERAL ? "anything else" : aspect;
}

export function subjectName(data: Dataset, { point, aspect, sentiment, q }: Subject): string {
  if (point !== undefined) return data.points.get(point)?.label ?? "A point that is not shown";
  if ((aspect ?? sentiment) === undefined && q)
    return `Containing “${q.trim().replaceAll('"', "")}”`;
  const said = sentiment === undefined ? "Mentions" : (SENTIMENTS.get(sentiment) ?? sentiment);
  if (aspect === undefined) return said;
  const link = sentiment === "positive" ? "for" : said.endsWith("entions") ? "of" : "about";
  return `${said} ${link} ${aspectName(aspect)}`;
}

export const CHANGE_VERBS = { rise: "rose", fall: "fell", spike: "spiked" };

/** When a change's later share was counted: "since Jul 2024" only if it still goes on. */
export function changeTime(data: Dataset, { shape, since, until }: Change): string {
  const goesOn = shape !== "spike" && since !== until && until >= data.months.at(-1)!;
  return goesOn ? `since ${dateName(since)}` : `in ${spanName(since, until)}`;
}

/** Why the run did not look for changes in these reviews, if it did not. */
export function whyUntested({ data, summary }: Group): string | undefined {
  if (!data.months.length) return "Nothing could be tested: the reviews have no dates.";
  if (!summary)
    return "Changes are tested in all reviews and in each product, not under other filters.";
  if (summary.changes_tested) return undefined;
  return `Nothing could be tested: that takes ${data.head.rules.fewest_a_side} dated reviews before some month, and as many like them after it.`;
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
  if (from && to) add(spanName(from, to), "from", "to");
  else if (from) add(`Since ${dateName(from)}`, "from");
  else if (to) add(`Up to ${dateName(to)}`, "to");
  if (dated !== undefined) add(dated === "no" ? "Undated" : "Dated", "dated");
  for (const column of data.head.by) {
    const value = filters[`by.${column}`];
    if (value !== undefined) add(segmentName(column, value), `by.${column}`);
  }
  if (row !== undefined) add(`Row ${row}`, "file", "row");
  if (q?.trim()) add(subjectName(data, { q }), "q");
  return names;
}

export function scopeName(data: Dataset, scope: Scope): string {
  const names = filterNames(data, scope).map(([name]) => name);
  return names.join(" · ") || "All reviews";
}
