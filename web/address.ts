/** The page's whole state, which lives after the # of its address. */
import type { Filters } from "./data/query";

export const VIEWS = [
  "overview",
  "points",
  "products",
  "reviews",
  "trends",
  "compare",
  "method",
] as const;
export type View = (typeof VIEWS)[number];

export interface State extends Filters {
  view?: string;
  order?: string;
  page?: string;
  /** Words of a product's name or id. */
  find?: string;
  /** The list that is shown in full. */
  all?: string;
  unit?: string;
  /** "clauses" while they can be selected in a list of reviews. */
  select?: string;
  /** "chosen" once a comparison's scopes were set, even to nothing. */
  sides?: string;
  /** Those scopes, such as `a.product`. */
  [side: `${"a" | "b"}.${string}`]: string | undefined;
}

export function parse(hash: string): State {
  const state: State = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return { ...state, view: viewOf(state) };
}

export function href(state: State): string {
  const entries = Object.entries(state).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(entries)}`;
}

/** An address that names no view but asks for something said, as `#q=words` does, lists reviews. */
export function viewOf(state: State): View {
  const said = state.q ?? state.aspect ?? state.sentiment ?? state.point ?? state.row;
  return VIEWS.find((view) => view === state.view) ?? (said === undefined ? "overview" : "reviews");
}
