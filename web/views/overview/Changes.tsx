import { href, type State } from "../../address";
import { SearchFigure } from "../../charts/TrendFigure";
import { Count } from "../../controls/Count";
import { ShowAll } from "../../controls/ShowAll";
import { SubjectName } from "../../controls/SubjectName";
import { changesIn, productName } from "../../data/dataset";
import { subjectOf } from "../../data/filters";
import type { Change } from "../../data/format";
import { type Group, tally } from "../../data/group";
import { CHANGE_VERBS, changeTime, percent, whyUntested } from "../../wording";

const SHOWN = 4;

/** The latest changes. For a search, which the run did not test, the course of what it found. */
export function Changes({ group, state }: { group: Group; state: State }) {
  const { data, scope, summary } = group;
  const changes = summary ? changesIn(data, scope.product) : [];
  const shown = state.all === "changes" ? changes : changes.slice(0, SHOWN);
  const more = changes.length - SHOWN;
  const all = summary && (scope.product === undefined || data.products.size === 1);
  const notes = all ? data.head.notes.filter(({ on }) => on === "changes") : [];
  const untested = whyUntested(group);
  const merged = [...data.points.values()].some(({ parts }) => parts.length > 1);
  return (
    <section class="card change">
      <h3>What changed</h3>
      {scope.q && <SearchFigure group={group} />}
      {!shown.length && !(untested && notes.length) && (
        <p class="lead">{untested ?? "No share rose or fell beyond chance."}</p>
      )}
      <ul class="sentences">
        {shown.map((change) => (
          <Sentence group={group} change={change} />
        ))}
      </ul>
      {more > 0 && <ShowAll state={state} list="changes" more={`Show ${more} more`} />}
      {notes.map(({ text }) => (
        <p class={untested ? "lead" : "note"}>{text}</p>
      ))}
      {merged && !untested && <p class="note">Merged points are tested at the recount.</p>}
    </section>
  );
}

function Sentence({ group: { data, scope }, change }: { group: Group; change: Change }) {
  const product = change.product ?? scope.product;
  const subject = subjectOf(change);
  const share = (value: number, from: string, to: string) => (
    <>
      {percent(value)} (<Count of={tally(data, { product, ...subject, from, to })} noun="review" />
      {data.sampled && " here"})
    </>
  );
  const after = share(change.after, change.since, change.until);
  const time = changeTime(data, change);
  return (
    <li class={change.shape}>
      {product !== scope.product && <bdi>{productName(data, product!)}: </bdi>}
      {change.point && `The ${change.kind} `}
      <b>
        <SubjectName data={data} subject={subject} />
      </b>{" "}
      {CHANGE_VERBS[change.shape]}{" "}
      {change.shape === "spike" ? (
        <>
          to {after} {time}, from {percent(change.before)} before and after.
        </>
      ) : (
        <>
          from {share(change.before, change.baseline_from, change.baseline_to)} to {after} {time}.
        </>
      )}{" "}
      <a class="aside" href={href({ view: "trends", product, ...subject, sentiment: undefined })}>
        Trend
      </a>
    </li>
  );
}
