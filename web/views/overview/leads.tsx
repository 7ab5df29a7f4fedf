/** The sentence that opens each answer. */
import { Count } from "../../controls/Count";
import type { AspectTallies, Group } from "../../data/group";
import { leaders } from "../../statistics/ranking";
import { percent } from "../../wording";

interface Props {
  group: Group;
  aspects: AspectTallies[];
  side: "praise" | "complaints";
}

/** The aspects that `AspectLead` names, in its order. */
export function namedAspects({ group, aspects, side }: Props): string[] {
  const costly = side === "complaints" ? costliest(group, aspects) : [];
  return [...leaders(aspects, (each) => each[side].total), ...costly].map(({ aspect }) => aspect);
}

export function AspectLead({ group, aspects, side }: Props) {
  const first = leaders(aspects, (each) => each[side].total);
  if (!first[0]) return <p class="lead">No aspect gets {side}.</p>;
  const share = percent(first[0][side].total / group.size.total);
  return (
    <p class="lead">
      {first.map((each, place) => (
        <>
          {separator(place, first.length)}
          <b>{place ? each.aspect : capitalized(each.aspect)}</b>
          {first.length > 1 && (
            <>
              {" "}
              (<Count of={each[side]} noun="review" />)
            </>
          )}
        </>
      ))}
      {first.length > 1 ? (
        ` tie for the most ${side}, at ${share} each.`
      ) : (
        <>
          {` gets the most ${side}: `}
          <Count of={first[0][side]} noun="review" /> ({share}).
        </>
      )}
      {side === "complaints" && <Costliest group={group} aspects={aspects} />}
    </p>
  );
}

function costliest(group: Group, aspects: AspectTallies[]) {
  const stakes = aspects.map(({ aspect }) => {
    return { aspect, stars: (group.stake({ aspect }) ?? 0).toFixed(2) };
  });
  return leaders(stakes, ({ stars }) => Number(stars));
}

function Costliest({ group, aspects }: Omit<Props, "side">) {
  const first = costliest(group, aspects);
  if (!first[0]) return null;
  return (
    <>
      {" Complaints about "}
      {first.map(({ aspect }, place) => (
        <>
          {separator(place, first.length)}
          <b>{aspect}</b>
        </>
      ))}
      {` cost the most: about ${first[0].stars} stars${first.length > 1 ? " each" : ""}.`}
    </>
  );
}

export function RequestLead({ group }: { group: Group }) {
  const requests = group.count({ sentiment: "request" });
  if (!requests.held) return <p class="lead">No review asks for anything.</p>;
  return (
    <p class="lead">
      <Count of={requests} noun="review" />
      {group.data.sampled && " here"} ({percent(requests.held / group.size.held)}){" "}
      {requests.held === 1 ? "asks" : "ask"} for something.
    </p>
  );
}

function separator(place: number, length: number): string {
  return place === 0 ? "" : place === length - 1 ? " and " : ", ";
}

function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
