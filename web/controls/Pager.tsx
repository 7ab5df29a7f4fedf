import { href, type State } from "../address";
import { number } from "../wording";

const PAGE_SIZE = 20;

export interface Page<T> {
  items: T[];
  number: number;
  pages: number;
  /** As "21–40 of 600". */
  range: string;
}

/** The page that the address asks for, or the nearest that exists. */
export function pageOf<T>(all: T[], state: State): Page<T> {
  const pages = Math.max(Math.ceil(all.length / PAGE_SIZE), 1);
  const current = Math.min(Math.max(parseInt(state.page ?? "") || 1, 1), pages);
  const first = (current - 1) * PAGE_SIZE;
  const items = all.slice(first, first + PAGE_SIZE);
  const range = `${number(first + 1)}–${number(first + items.length)} of ${number(all.length)}`;
  return { items, number: current, pages, range };
}

export function Pager({ page, state }: { page: Page<unknown>; state: State }) {
  if (page.pages === 1) return null;
  const link = (name: string, to: number) =>
    to !== page.number &&
    to >= 1 &&
    to <= page.pages && (
      <a class="button" href={href({ ...state, page: String(to) })}>
        {name}
      </a>
    );
  return (
    <nav class="pager" aria-label="Pages">
      <p>
        Page {number(page.number)}: {page.range}
      </p>
      {link("First", 1)}
      {link("Previous", page.number - 1)}
      {link("Next", page.number + 1)}
      {link("Last", page.pages)}
    </nav>
  );
}
