/** The clause that stands for a point or an aspect among the reviews now selected. */
import { select } from "./filters";
import type { Group } from "./group";
import type { Subject } from "./query";
import type { Review } from "./review";
import { conditions } from "./tags";
import type { Clause } from "./texts";

const MOST_READ = 200; // reviews, which is enough to find a good one
const LONGEST = 160; // characters of a clause that fits under a heading

export function quoteFor(
  { data, reviews }: Group,
  subject: Subject,
): { review: Review; clause: Clause } | undefined {
  const wanted = new Set(conditions(data, subject).flat());
  const entry = data.entries.get(subject.point ?? "");
  const label = entry?.label.toLowerCase() ?? "\n";
  // In the order of their weight.
  const ranks = ({ text, tags, merits }: Clause) => [
    Number(text.length <= LONGEST),
    Number(!text.toLowerCase().includes(label)), // it should add to its heading
    merits[1 + tags.filter((tag) => tag.startsWith("#")).findIndex((tag) => wanted.has(tag))] ?? 0,
  ];
  return select(data, subject, reviews)
    .slice(0, MOST_READ)
    .flatMap((review) => data.texts.clauses(review).map((clause) => ({ review, clause })))
    .filter(({ clause }) => clause.tags.some((tag) => wanted.has(tag)))
    .filter(({ clause }) => !entry?.not?.includes(clause.text))
    .map((quote) => ({ ...quote, ranks: ranks(quote.clause) }))
    .sort((a, b) => b.ranks.map((rank, i) => rank - a.ranks[i]!).find(Boolean) ?? 0)[0];
}
