/** One whole review, with the clauses and the words that put it in the list marked. */
import type { ComponentChildren } from "preact";
import { isMarkedWrong, WrongButton } from "../../correcting/WrongButton";
import { type Dataset, productName } from "../../data/dataset";
import type { Subject } from "../../data/query";
import type { Review } from "../../data/review";
import { occurrences } from "../../data/search";
import { conditions, subjectOfTag } from "../../data/tags";
import type { Clause } from "../../data/texts";
import { dateName, segmentName, subjectName } from "../../wording";

/** Clauses, by their review and their place in it. */
export type Selected = ReadonlyMap<string, Clause>;

interface Props {
  data: Dataset;
  review: Review;
  subject: Subject;
  terms: RegExp[];
  /** Given while clauses can be selected. */
  selection?: [Selected, (selected: Selected) => void];
}

const LOOKS: Record<string, string> = { positive: "praise", negative: "complaint" };

export function ReviewCard(props: Props) {
  const { data, review } = props;
  const facts = [
    review.date && dateName(review.date),
    ...data.head.by.map((column, place) => segmentName(column, review.kept[place]!)),
    data.head.input.files.length > 1 && review.file,
    review.row && `row ${review.row}`,
    review.id && `id ${review.id}`,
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

function marked(props: Props): ComponentChildren[] {
  const { data, review, terms } = props;
  const text = data.texts.of(review);
  const hits = occurrences(text, terms);
  const parts: ComponentChildren[] = [];
  let at = 0;
  for (const clause of data.texts.clauses(review)) {
    if (clause.end <= at) continue;
    parts.push(
      withHits(text, at, clause.start, hits),
      <MarkedClause {...props} clause={clause}>
        {withHits(text, Math.max(at, clause.start), clause.end, hits)}
      </MarkedClause>,
    );
    at = clause.end;
  }
  return [...parts, withHits(text, at, text.length, hits)];
}

function MarkedClause(props: Props & { clause: Clause; children: ComponentChildren }) {
  const { data, review, subject, terms, selection, clause } = props;
  const wanted = conditions(data, subject).flat();
  const said = clause.tags.filter((tag) => wanted.includes(tag)).map((t) => subjectOfTag(data, t));
  const point = data.points.get(said.find((each) => each.point)?.point ?? "");
  const sentiment = said[0]?.sentiment ?? "neutral";
  let words = props.children;
  if (point && isMarkedWrong(data, point.id, clause.text)) {
    words = <del title="Left out at the recount">{words}</del>;
  } else if (said.length) {
    const names = new Set(said.map((each) => subjectName(data, each)));
    words = (
      <mark class={point?.kind ?? LOOKS[sentiment] ?? sentiment} title={[...names].join("; ")}>
        {words}
      </mark>
    );
  }
  if (selection) {
    const [selected, setSelected] = selection;
    const key = `${review.index} ${clause.start}`;
    const toggle = () => {
      const next = new Map(selected);
      if (!next.delete(key)) next.set(key, clause);
      setSelected(next);
    };
    // Where some clauses put the review in the list, only they show a box and take the focus.
    const sought = said.length > 0 || occurrences(clause.text, terms).length > 0;
    const context = !sought && !selected.has(key) && wanted.length + terms.length > 0;
    words = (
      <label class={`clause ${context ? "context" : selected.has(key) ? "selected" : ""}`}>
        <input
          type="checkbox"
          tabIndex={context ? -1 : 0}
          checked={selected.has(key)}
          onChange={toggle}
        />
        {words}
      </label>
    );
  }
  return (
    <>
      {words}
      {point && <WrongButton data={data} point={point.id} clause={clause.text} />}
    </>
  );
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
