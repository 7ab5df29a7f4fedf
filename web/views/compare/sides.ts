/** The two scopes of a comparison, in the address and as suggestions. */
import type { State } from "../../address";
import type { Dataset } from "../../data/dataset";
import { type Scope, scopeKeys, select } from "../../data/filters";
import { monthOf, ordinal } from "../../statistics/periods";

export type Sides = [Scope, Scope];
const NAMES = ["a", "b"] as const;

export function sidesIn(data: Dataset, state: State): Sides | undefined {
  const sides = NAMES.map((name) =>
    scopeKeys(data)
      .map((key) => [key, state[`${name}.${key}`]])
      .filter(([, value]) => value !== undefined),
  );
  return sides.flat().length ? (sides.map((side) => Object.fromEntries(side)) as Sides) : undefined;
}

export function stateOf(sides: Sides): State {
  const entries = sides.flatMap((scope, place) =>
    Object.entries(scope).map(([key, value]) => [`${NAMES[place]}.${key}`, value]),
  );
  return { view: "compare", ...Object.fromEntries(entries) };
}

/** The two most reviewed products, the earlier and later half, and each column's commonest values. */
export function suggestions(data: Dataset, scope: Scope): [name: string, sides: Sides][] {
  const all: [string, Sides][] = [];
  const suggest = (name: string, key: keyof Scope, values: string[]) => {
    const [a, b] = new Set([scope[key] ?? [], values].flat());
    if (b === undefined) return;
    all.push([
      name,
      [
        { ...scope, [key]: a },
        { ...scope, [key]: b },
      ],
    ]);
  };
  suggest("Two products", "product", [...data.products.keys()]);
  const dated = select(data, scope).filter(({ month }) => month !== null);
  const months = Int32Array.from(dated, ({ month }) => ordinal(month!)).sort();
  const since = months.slice(months.length >> 1).find((month) => month !== months[0]);
  if (since) {
    const earlier = { ...scope, to: monthOf(since - 1) };
    all.push(["Two periods", [earlier, { ...scope, from: monthOf(since) }]]);
  }
  for (const column of data.columns) {
    const segments = data.head.segments.filter((segment) => segment.column === column);
    suggest(
      `By ${column}`,
      `by.${column}`,
      segments.map(({ value }) => value),
    );
  }
  if (data.head.stars !== null) suggest("Low and high ratings", "stars", ["1,2", "4,5"]);
  return all;
}
