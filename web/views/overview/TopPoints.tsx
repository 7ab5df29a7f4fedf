/** The commonest points of one kind, under their aspects. */
import type { ComponentChildren } from "preact";
import { href, type State } from "../../address";
import { barPlot, measure } from "../../charts/bars";
import { SaveChart } from "../../charts/SaveChart";
import { Bar } from "../../controls/Bar";
import { CountAndShare } from "../../controls/Count";
import { Quotation } from "../../controls/Quotation";
import { ShowAll } from "../../controls/ShowAll";
import { SubjectName } from "../../controls/SubjectName";
import { SENTIMENT_OF } from "../../data/filters";
import type { Kind } from "../../data/format";
import type { Group, Tally } from "../../data/group";
import { GENERAL, type Point } from "../../data/points";
import { type Ranked, ranked } from "../../statistics/ranking";
import { aspectName, counted, scopeName } from "../../wording";
import { Checked } from "./Checked";

const SHOWN = { complaint: 5, praise: 5, request: 3 };

type RankedPoint = Ranked<Point & { tally: Tally }>;

interface Props {
  group: Group;
  state: State;
  kind: Kind;
  title: string;
  /** The aspects that the opening sentence names. They come first, each with a point or a quote. */
  leading?: string[];
  children: ComponentChildren;
}

export function TopPoints({ group, state, kind, title, leading = [], children }: Props) {
  const points = group.points(kind);
  const unsaid = points.filter(({ named, tally }) => named && !tally.total);
  const all = ranked(points, ({ tally }) => tally.total);
  const firsts = leading.map((aspect) => all.find(({ item }) => item.aspect === aspect));
  const few = all.filter(
    (point, place) => place < SHOWN[kind] || point.item.named || firsts.includes(point),
  );
  const rest = all.filter((point) => !few.includes(point));
  const shown = state.all === kind ? all : few;
  const aspects = new Set([...leading, ...shown.map(({ item }) => item.aspect)]);
  const among = group.size.total;
  const subjectOf = (aspect: string) => ({ aspect, sentiment: SENTIMENT_OF[kind] });
  const hasCount = (aspect: string) => aspect !== GENERAL && kind !== "request";
  const exceedsAspect = ({ item: { aspect }, score }: RankedPoint) =>
    hasCount(aspect) && score > group.count(subjectOf(aspect)).total;
  const bars = shown.map(({ item }) => ({
    label: item.label,
    right: measure(kind, item.tally, among),
  }));
  return (
    <section class={`card ${kind}`}>
      <div class="under">
        <h3>{title}</h3>
        {bars.length > 0 && (
          <SaveChart
            title={title}
            notes={[`${scopeName(group.data, group.scope)}: ${counted(among, "review")}`]}
            draw={(width) => barPlot(bars, width)}
          />
        )}
      </div>
      {children}
      {[...aspects].map((aspect) => {
        const subject = subjectOf(aspect);
        const own = shown.filter(({ item }) => item.aspect === aspect);
        return (
          <div key={aspect} class="aspect-points">
            <h4>
              <bdi>{aspectName(aspect)}</bdi>{" "}
              {hasCount(aspect) && (
                <CountAndShare of={group.count(subject)} among={among} noun="review" />
              )}
            </h4>
            {!own.length && <Quotation group={group} subject={subject} />}
            <ol class="points">
              {own.map((point) => (
                <Item key={point.item.id} group={group} point={point} longest={all[0]!.score} />
              ))}
            </ol>
          </div>
        );
      })}
      {unsaid.map(({ label }) => (
        <p class="note">
          In no review: <bdi>{label}</bdi>
        </p>
      ))}
      {shown.some(exceedsAspect) && (
        <p class="note">A point is matched apart from its aspect, so it can have more reviews.</p>
      )}
      {rest.length > 0 && <ShowAll state={state} list={kind} more={more(rest, few)} />}
    </section>
  );
}

function more(rest: RankedPoint[], few: RankedPoint[]): string {
  const tied = rest.filter(({ rank }) => few.some((point) => point.rank === rank)).length;
  const added = rest.filter(({ item }) => item.new).length;
  const notes = [tied && `${tied} tied with one above`, added && `${added} new`].filter(Boolean);
  return `Show ${rest.length} more${notes.length ? ` (${notes.join(", ")})` : ""}`;
}

function Item({ group, point, longest }: { group: Group; point: RankedPoint; longest: number }) {
  const { data, scope } = group;
  const { item, rank, tied, score } = point;
  const subject = { point: item.id };
  const stake = group.stake(subject);
  const check = item.parts.length === 1 && group.checked?.points.find(({ id }) => id === item.id);
  return (
    <li value={rank}>
      <span class="rank">
        {rank}
        {tied && <small>tied</small>}
      </span>
      <h5>
        <SubjectName data={data} subject={subject} />
      </h5>
      <CountAndShare of={item.tally} among={group.size.total} noun="review" />
      <Bar length={score / longest} />
      <small class="stake">{stake !== null && cost(stake)}</small>
      <div class="evidence">
        <Quotation group={group} subject={subject} />
        {check && <Checked data={data} check={check} />}
      </div>
      <span class="aside">
        {data.months.length > 1 && (
          <a href={href({ view: "trends", ...scope, ...subject })}>Trend</a>
        )}{" "}
        <a href={href({ view: "points", ...scope, ...subject })}>Correct</a>
      </span>
    </li>
  );
}

function cost(stake: number): string {
  return `costs ${stake < 0.005 ? "under 0.01" : stake.toFixed(2)} stars`;
}
