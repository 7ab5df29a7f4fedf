import type { ComponentChildren } from "preact";
import { href, type State } from "../address";
import type { Dataset } from "../data/dataset";
import { scopeOf } from "../data/filters";
import { change, changeByTyping } from "../navigation";
import { filterNames } from "../wording";
import { Search } from "./fields";
import { Folded } from "./Folded";
import { ScopeFields } from "./ScopeFields";

export interface ViewProps {
  data: Dataset;
  state: State;
}

interface Props extends ViewProps {
  withProduct?: boolean;
  children?: ComponentChildren;
}

/** The search and the menus, and under them the filters that are set. */
export function FilterBar({ data, state, withProduct, children }: Props) {
  const base = { ...state, page: undefined };
  const names = filterNames(data, state.view === "reviews" ? state : scopeOf(data, state));
  const without = (keys: string[]) =>
    href({ ...base, ...Object.fromEntries(keys.map((key) => [key, undefined])) });
  return (
    <div class="filters" role="group" aria-label="Filters">
      <Search
        label="Search the reviews"
        hint='Words, "a phrase" or refund*'
        value={state.q}
        onChange={(q) => changeByTyping({ ...base, q })}
      />
      <Folded name="Filters">
        <ScopeFields
          data={data}
          scope={state}
          withProduct={withProduct}
          onChange={(changed) => change({ ...base, ...changed })}
        />
        {children}
      </Folded>
      {names.length > 0 && (
        <ul class="chips">
          {names.map(([name, keys]) => (
            <li>
              <a href={without(keys)} aria-label={`Remove the filter ${name}`}>
                <bdi>{name}</bdi> ×
              </a>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
