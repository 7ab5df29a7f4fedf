/**
 * A tag is one thing that a clause says: "p12" makes that point, "-3" complains about the aspect
 * in place 3, and "@3 hinge" names a target of it. A review has the tags of all its clauses.
 */
import type { Dataset } from "./dataset";
import type { Subject } from "./filters";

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
  if (point !== undefined) all.push([point]);
  if (target !== undefined) all.push(places.map((place) => `@${place} ${target}`));
  if (aspect !== undefined || sentiment !== undefined) {
    const signs = sentiment === undefined ? [...SIGNS.values()] : [SIGNS.get(sentiment)];
    all.push(signs.flatMap((sign) => places.map((place) => `${sign}${place}`)));
  }
  return all;
}

export function subjectOfTag(data: Dataset, tag: string): Subject {
  const aspect = data.aspects[parseInt(tag.slice(1))];
  if (tag.startsWith("@")) return { aspect, target: tag.slice(tag.indexOf(" ") + 1) };
  const sentiment = NAMES.get(tag[0]!);
  return sentiment ? { aspect, sentiment } : { point: tag };
}
