import { href, type State } from "../address";

/** Switches one list between its first few items and all of them. */
export function ShowAll({ state, list, more }: { state: State; list: string; more: string }) {
  const open = state.all === list;
  return (
    <p class="more" data-stay>
      <a href={href({ ...state, all: open ? undefined : list })}>{open ? "Show less" : more}</a>
    </p>
  );
}
