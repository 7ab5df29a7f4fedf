/** One whole review, with the clauses and the words that put it in the list marked. */
import type { ComponentChildren } from "preact";
import { type Dataset, productName, type Review } from "../../data/dataset";
import type { Subject } from "../../data/filters";
import { occurrences } from "../../data/search";
import { conditions, subjectOfTag } from "../../data/tags";
import type { Texts } from "../../data/texts";
import { monthName, segmentName, subjectName } from "../../wording";

interface Props {
  data: Dataset;
  texts: Texts;
  review: Review;
  subject: Subject;
  terms: string[];
}

const LOOKS: Record<string, string> = { positive: "praise", negative: "complaint" };

export function ReviewCard(props: Props) {
  const { data, review } = props;
  const facts = [
    review.month && monthName(review.month),
    ...data.columns.map((column, place) => segmentName(column, review.segments[place]!)),
    data.head.input.files.length > 1 && review.file,
    review.row && `row ${review.row}`,
  ];
  return (
    <article>
      <footer>
        {review.product && <b dir="auto">{productName(data, review.product)}</b>}
        {review.stars !== null && (
          <span class="stars">★ {Number(review.stars.toFixed(1))} of 5</span>
        )}
        {facts.map((fact) => fact && <bdi>{fact}</bdi>)}
      </footer>
      <p dir="auto">{marked(props)}</p>
    </article>
  );
}

function marked({ data, texts, review, subject, terms }: Props): ComponentChildren[] {
  const text = texts.of(review);
  const wanted = new Set(conditions(data, subject).flat());
  const hits = occurrences(text, terms).sort((a, b) => a[0] - b[0]);
  const parts: ComponentChildren[] = [];
  let at = 0;
  for (const { start, end, tags } of texts.clauses(review)) {
    const said = tags.filter((tag) => wanted.has(tag)).map((tag) => subjectOfTag(data, tag));
    if (!said[0] || end <= at) continue;
    const { point = "", sentiment = "neutral" } = said[0];
    parts.push(
      withHits(text, at, start, hits),
      <mark
        class={data.points.get(point)?.kind ?? LOOKS[sentiment] ?? sentiment}
        title={said.map((each) => subjectName(data, each)).join("; ")}
      >
        {withHits(text, Math.max(at, start), end, hits)}
      </mark>,
    );
    at = end;
  }
  return [...parts, withHits(text, at, text.length, hits)];
}

function withHits(text: string, at: number, end: number, hits: [number, number][]) {
  const parts: ComponentChildren[] = [];
  for (const hit of hits) {
    const [from, to] = [Math.max(hit[0], at), Math.min(hit[1], end)];
    if (from >= to) continue;
    parts.push(text.slice(at, from), <mark class="hit">{text.slice(from, to)}</mark>);
    at = to;
  }
  return [...parts, text.slice(at, end)];
}
