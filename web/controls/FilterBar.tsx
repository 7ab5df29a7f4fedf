import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { href, type State } from "../address";
import type { Dataset } from "../data/dataset";
import { change } from "../navigation";
import { filterNames } from "../wording";
import { ScopeFields } from "./ScopeFields";

export interface ViewProps {
  data: Dataset;
  state: State;
}

interface Props extends ViewProps {
  withProduct?: boolean;
  children?: ComponentChildren;
}

/** The menus, which a phone folds away, and under them the filters that are set. */
export function FilterBar({ data, state, withProduct, children }: Props) {
  const [open, setOpen] = useState(false);
  const base = { ...state, page: undefined };
  const names = filterNames(data, state);
  const without = (keys: string[]) =>
    href({ ...base, ...Object.fromEntries(keys.map((key) => [key, undefined])) });
  return (
    <div class="filters" role="group" aria-label="Filters">
      <button class="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
        Filters
      </button>
      <div class={open ? "fields" : "fields folded"}>
        <ScopeFields
          data={data}
          scope={state}
          withProduct={withProduct}
          onChange={(changed) => change({ ...base, ...changed })}
        />
        {children}
      </div>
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
