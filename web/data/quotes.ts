/** The clause that stands for a point or an aspect among the reviews now selected. */
import { select } from "./filters";
import type { Group } from "./group";
import type { Subject } from "./query";
import type { Review } from "./review";
import { conditions, pointsOf } from "./tags";
import type { Clause } from "./texts";

const MOST_READ = 200; // reviews, which is enough to find a good one
const [SHORTEST, LONGEST] = [25, 160]; // characters of a clause that reads well alone

export function quoteFor(
  { data, reviews }: Group,
  subject: Subject,
): { review: Review; clause: Clause } | undefined {
  const wanted = new Set(conditions(data, subject).flat());
  const entry = data.entries.get(subject.point ?? "");
  const merits = ({ text, tags, salience }: Clause) => [
    Number(pointsOf(data, tags)[0]?.id === subject.point),
    Number(!text.includes(entry?.label ?? "\n")), // it should add to its heading
    Number(text.length >= SHORTEST && text.length <= LONGEST),
    Number(!/^\p{Ll}/u.test(text)), // it starts a sentence
    salience,
  ];
  return select(data, subject, reviews)
    .slice(0, MOST_READ)
    .flatMap((review) => data.texts.clauses(review).map((clause) => ({ review, clause })))
    .filter(({ clause }) => clause.tags.some((tag) => wanted.has(tag)))
    .filter(({ clause }) => !entry?.not?.includes(clause.text))
    .map((quote) => ({ ...quote, merits: merits(quote.clause) }))
    .sort((a, b) => b.merits.map((merit, i) => merit - a.merits[i]!).find(Boolean) ?? 0)[0];
}
