/** The two scopes of a comparison, in the address and as suggestions. */
import type { State } from "../../address";
import { type Dataset, productName } from "../../data/dataset";
import { scopeKeys, scopeOf, select } from "../../data/filters";
import type { Scope } from "../../data/query";
import { monthOf, ordinal } from "../../statistics/periods";

export type Sides = [Scope, Scope];
const NAMES = ["a", "b"] as const;

export function sidesIn(data: Dataset, state: State): Sides | undefined {
  const sides = NAMES.map((name) =>
    scopeKeys(data)
      .map((key) => [key, state[`${name}.${key}`]])
      .filter(([, value]) => value !== undefined),
  );
  if (!sides.flat().length && state.sides === undefined) return undefined;
  return sides.map((side) => Object.fromEntries(side)) as Sides;
}

export function stateOf(sides: Sides): State {
  const entries = sides.flatMap((scope, place) =>
    Object.entries(scope).map(([key, value]) => [`${NAMES[place]}.${key}`, value]),
  );
  return { view: "compare", sides: "chosen", ...Object.fromEntries(entries) };
}

/** What a suggestion keeps of the menus: all that the sides share, and the first chosen product. */
export function commonScope(data: Dataset, [a, b]: Sides): Scope {
  const shared = scopeKeys(data).map((key) => [key, a[key] === b[key] ? a[key] : undefined]);
  return scopeOf(data, { ...Object.fromEntries(shared), product: a.product ?? b.product });
}

/** The two most reviewed products, the earlier and later half, and each column's commonest values. */
export function suggestions(data: Dataset, scope: Scope): [name: string, sides: Sides][] {
  const all: [string, Sides][] = [];
  const of = scope.product === undefined ? "" : ` of ${productName(data, scope.product)}`;
  const suggest = (name: string, key: keyof Scope, values: string[]) => {
    const [a, b] = new Set([scope[key] ?? [], values].flat());
    if (b !== undefined) all.push([name, [a, b].map((v) => ({ ...scope, [key]: v })) as Sides]);
  };
  suggest("Two products", "product", [...data.products.keys()]);
  const dated = select(data, scope).filter(({ month }) => month !== null);
  const months = Int32Array.from(dated, ({ month }) => ordinal(month!)).sort();
  const since = months.slice(months.length >> 1).find((month) => month !== months[0]);
  if (since) {
    const earlier = { ...scope, to: monthOf(since - 1) };
    all.push([`Two periods${of}`, [earlier, { ...scope, from: monthOf(since) }]]);
  }
  for (const column of data.head.by) {
    const values = data.head.segments.flatMap((each) => (each.column === column ? each.value : []));
    suggest(`By ${column}${of}`, `by.${column}`, values);
  }
  if (data.head.stars !== null) suggest(`Low and high ratings${of}`, "stars", ["1,2", "4,5"]);
  return all;
}
