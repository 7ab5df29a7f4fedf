/** Two products, periods or segments side by side. */
import { href, type State } from "../../address";
import { Count } from "../../controls/Count";
import type { ViewProps } from "../../controls/FilterBar";
import { Folded } from "../../controls/Folded";
import { ScopeFields } from "../../controls/ScopeFields";
import { scopeOf } from "../../data/filters";
import { Group } from "../../data/group";
import type { Scope } from "../../data/query";
import { change } from "../../navigation";
import { counted, rated } from "../../wording";
import { compare } from "./differences";
import { DifferenceTable, sideName } from "./DifferenceTable";
import { commonScope, type Sides, sidesIn, stateOf, suggestions } from "./sides";

export function Compare({ data, state }: ViewProps) {
  const scope = scopeOf(data, state);
  const chosen = sidesIn(data, state);
  const suggested = suggestions(data, chosen ? commonScope(data, chosen) : scope);
  const sides: Sides = chosen ?? suggested[0]?.[1] ?? [scope, scope];
  const address = (sides: Sides) => ({ ...stateOf(sides), ...scope });
  const edit = (place: number, changed: Scope) =>
    change(address(sides.with(place, { ...sides[place], ...changed }) as Sides));
  const groups = sides.map((side) => new Group(data, side, undefined, { heldOnly: true }));
  return (
    <>
      <div class="title">
        <h2>Compare</h2>
        <ul class="chips" data-stay>
          {suggested.map(([name, sides]) => (
            <li>
              <a href={href(address(sides))}>{name}</a>
            </li>
          ))}
        </ul>
      </div>
      <div class="sides">
        {groups.map((group, place) => (
          <section class="card" aria-label={`Side ${"AB"[place]}`}>
            <h3 dir="auto">{sideName(group, place)}</h3>
            <p>
              <Count of={group.size} noun="review" />
              {rated(group.stars)}
            </p>
            <Folded name="Change">
              <ScopeFields data={data} scope={group.scope} onChange={(c) => edit(place, c)} />
              {group.scope.q && (
                <button onClick={() => edit(place, { q: undefined })}>Drop the search</button>
              )}
            </Folded>
          </section>
        ))}
      </div>
      <section class="card" id="content" tabIndex={-1}>
        {groups.every((group) => group.reviews.length) ? (
          <Result groups={groups} state={state} />
        ) : (
          <p>One side has no reviews.</p>
        )}
      </section>
    </>
  );
}

function Result({ groups, state }: { groups: Group[]; state: State }) {
  const { rows, tested, byProduct, overlap } = compare(groups[0]!, groups[1]!);
  const real = rows.filter((row) => row.real).length;
  const alike = `${byProduct ? "of the same product and " : ""}of a similar length`;
  const points = rows.filter(({ subject }) => subject.point);
  const aspects = rows.filter(({ subject }) => !subject.point);
  return (
    <>
      <p class="lead" role="status">
        {tested
          ? `${real ? counted(real, "difference") : "No difference"} ${real > 1 ? "are" : "is"} beyond chance.`
          : `Nothing could be tested: the sides have too few separate reviews ${alike}.`}
      </p>
      {tested && (
        <p class="note">
          The test compares reviews {alike}, so a wide gap may not be marked.
          {overlap &&
            " The sides overlap: it counts a review that both select for the smaller, and one with a copy on each side for neither."}
        </p>
      )}
      <DifferenceTable title="Points" rows={points} groups={groups} state={state} />
      <DifferenceTable title="Aspects" rows={aspects} groups={groups} state={state} />
    </>
  );
}
