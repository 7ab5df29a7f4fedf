/** The clause that stands for a point or an aspect among the reviews now selected. */
import { select, SENTIMENT_OF } from "./filters";
import type { Group } from "./group";
import type { Subject } from "./query";
import type { Review } from "./review";
import { fold } from "./search";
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
  const own = wordsOf([entry?.wording ?? entry?.label ?? "", ...(entry?.examples ?? [])].join(" "));
  const likeness = (words: Set<string>) =>
    [...words].filter((word) => own.has(word)).length / Math.sqrt(words.size || 1);
  const point = data.points.get(subject.point ?? "");
  const sentiment = point && SENTIMENT_OF[point.kind];
  const agreeing = conditions(data, { aspect: point?.aspect, sentiment }).flat();
  // In the order of their weight.
  const merits = ({ text, tags, salience }: Clause) => [
    Number(pointsOf(data, tags)[0]?.id === subject.point),
    Number(tags.some((tag) => agreeing.includes(tag))), // its aspect and sign are the point's
    Number(!text.includes(entry?.label ?? "\n")), // it should add to its heading
    Number(text.length >= SHORTEST && text.length <= LONGEST),
    Number(!/^\p{Ll}/u.test(text)), // it starts a sentence
    likeness(wordsOf(text)),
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

/** Without the shortest, which every clause has. */
function wordsOf(text: string): Set<string> {
  return new Set(fold(text).match(/\p{L}{4,}/gu));
}
