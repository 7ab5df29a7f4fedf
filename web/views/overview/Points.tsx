import type { ComponentChildren } from "preact";
import type { State } from "../../address";
import { Bar } from "../../controls/Bar";
import { CountAndShare } from "../../controls/Count";
import { ShowAll } from "../../controls/ShowAll";
import type { Kind } from "../../data/format";
import type { Group } from "../../data/group";
import { ranked } from "../../statistics/ranking";

const SHOWN = { complaint: 5, praise: 5, request: 3 };

interface Props {
  group: Group;
  state: State;
  kind: Kind;
  title: string;
  children: ComponentChildren;
}

/** The commonest points of one kind. */
export function Points({ group, state, kind, title, children }: Props) {
  const points = group.data.head.points
    .filter((point) => point.kind === kind)
    .map((point) => ({ ...point, tally: group.count({ point: point.id }) }));
  const all = ranked(points, ({ tally }) => tally.total);
  const few = all.slice(0, SHOWN[kind]);
  const rest = all.slice(few.length);
  const alsoTied = rest.filter(({ rank }) => rank === few.at(-1)?.rank).length;
  return (
    <section class={`card ${kind}`}>
      <h3>{title}</h3>
      {children}
      <ol class="points">
        {(state.all === kind ? all : few).map(({ item, rank, tied, score }) => {
          const stake = group.stake({ point: item.id });
          return (
            <li value={rank}>
              <span class="rank">
                {rank}
                {tied && <small>tied</small>}
              </span>
              <q dir="auto">{item.label}</q>
              <CountAndShare of={item.tally} among={group.size.total} noun="review" />
              <Bar length={score / all[0]!.score} />
              {stake !== null && <small class="stake">{cost(stake)}</small>}
            </li>
          );
        })}
      </ol>
      {rest.length > 0 && (
        <ShowAll
          state={state}
          list={kind}
          more={`Show ${rest.length} more${alsoTied ? ` (${alsoTied} tied with the last)` : ""}`}
        />
      )}
    </section>
  );
}

function cost(stake: number): string {
  return `costs ${stake < 0.005 ? "under 0.01" : stake.toFixed(2)} stars`;
}
