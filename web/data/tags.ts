/**
 * A tag is one thing that a clause says: "#slow" makes that point, "-3" complains about the aspect
 * in place 3, and "@3 hinge" names a target of it. A review has the tags of all its clauses.
 */
import type { Dataset } from "./dataset";
import { countedAs, type Point } from "./points";
import type { Subject } from "./query";

const SIGNS = new Map([
  ["positive", "+"],
  ["neutral", "="],
  ["negative", "-"],
  ["request", "?"],
]);
const NAMES = new Map([...SIGNS].map(([name, sign]) => [sign, name]));

/** The conditions that a subject sets. Each is met by any one of its tags. */
export function conditions(data: Dataset, subject: Subject): string[][] {
  const { aspect, sentiment, point, target } = subject;
  const places = aspect === undefined ? [...data.aspects.keys()] : [data.aspects.indexOf(aspect)];
  const all: string[][] = [];
  if (point !== undefined) all.push(data.points.get(point)?.parts.map((id) => `#${id}`) ?? []);
  if (target !== undefined) all.push(places.map((place) => `@${place} ${target}`));
  if (aspect !== undefined || sentiment !== undefined) {
    const signs = sentiment === undefined ? [...SIGNS.values()] : [SIGNS.get(sentiment)];
    all.push(signs.flatMap((sign) => places.map((place) => `${sign}${place}`)));
  }
  return all;
}

export function subjectOfTag(data: Dataset, tag: string): Subject {
  if (tag.startsWith("#")) return { point: countedAs(data.entries, tag.slice(1)) };
  const aspect = data.aspects[parseInt(tag.slice(1))];
  if (tag.startsWith("@")) return { aspect, target: tag.slice(tag.indexOf(" ") + 1) };
  return { aspect, sentiment: NAMES.get(tag[0]!) };
}

/** The shown points among a clause's tags, best first. */
export function pointsOf(data: Dataset, tags: string[]): Point[] {
  const ids = new Set(tags.flatMap((tag) => subjectOfTag(data, tag).point ?? []));
  return [...ids].flatMap((id) => data.points.get(id) ?? []);
}
