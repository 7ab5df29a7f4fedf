import { href } from "../../address";
import { Count } from "../../controls/Count";
import type { ViewProps } from "../../controls/FilterBar";
import { ShowAll } from "../../controls/ShowAll";
import { type Dataset, productName } from "../../data/dataset";
import { subjectOf } from "../../data/filters";
import type { Change } from "../../data/format";
import { tally } from "../../data/group";
import { monthOf, ordinal } from "../../statistics/periods";
import { monthName, percent, subjectName } from "../../wording";

const SHOWN = 3;

/** Without a product, those of every product too. One with all the dated reviews has theirs. */
export function changesIn(data: Dataset, product: string | undefined): Change[] {
  if (product === undefined) return data.head.changes;
  const alone = data.reviews.every((review) => review.month === null || review.product === product);
  return data.head.changes.filter((change) => alone || change.product === product);
}

/** `changes` is null where the scope is one for which none were looked for. */
export function Changes({ data, state, changes }: ViewProps & { changes: Change[] | null }) {
  const shown = (state.all === "changes" ? changes : changes?.slice(0, SHOWN)) ?? [];
  const more = (changes?.length ?? 0) - SHOWN;
  return (
    <section class="card change">
      <h3>What changed</h3>
      {!shown.length && <p class="lead">{whyNone(data, changes)}</p>}
      <ul class="sentences">
        {shown.map((change) => (
          <Sentence data={data} state={state} change={change} />
        ))}
      </ul>
      {more > 0 && <ShowAll state={state} list="changes" more={`Show ${more} more`} />}
    </section>
  );
}

function whyNone(data: Dataset, changes: Change[] | null): string {
  if (!data.months.length) return "The reviews have no dates.";
  if (changes) return "No share rose or fell by more than chance explains.";
  return "Changes are looked for in all reviews and in each product, without other filters.";
}

function Sentence({ data, state, change }: ViewProps & { change: Change }) {
  const product = change.product ?? state.product;
  const subject = subjectOf(change);
  const before = tally(data, { product, ...subject, to: monthOf(ordinal(change.since) - 1) });
  const after = tally(data, { product, ...subject, from: change.since });
  const rose = change.after > change.before;
  const here = data.sampled ? " here" : "";
  return (
    <li class={rose ? "rose" : "fell"}>
      {product !== state.product && <bdi>{productName(data, product!)}: </bdi>}
      {change.point && `The ${change.kind} `}
      <b>
        <bdi>{subjectName(data, subject)}</bdi>
      </b>{" "}
      {rose ? "rose" : "fell"} from {percent(change.before)} (<Count of={before} noun="review" />
      {here}) to {percent(change.after)} (<Count of={after} noun="review" />
      {here}) since {monthName(change.since)}.{" "}
      <a class="aside" href={href({ view: "trends", product, point: subject.point })}>
        Trend
      </a>
    </li>
  );
}
