/** Moves between addresses, so that Back returns to the same view, scroll position and link. */
import { href, parse, type State } from "./address";

interface Place {
  scroll: number;
  link: string | null;
}

let draw: (state: State) => Promise<void>;

export function startNavigation(drawState: typeof draw): Promise<void> {
  draw = drawState;
  history.scrollRestoration = "manual";
  addEventListener("popstate", arrive);
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a")?.getAttribute("href");
    if (!link?.startsWith("#") || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    push(link, link);
    void ((event.target as Element).closest("[data-stay]") ? redraw() : arrive());
  });
  return redraw();
}

/** For a control, which keeps the focus. Typing replaces the address, or Back would undo letters. */
export function change(state: State, { replace = false } = {}): void {
  if (replace) history.replaceState(null, "", href(state));
  else push(href(state), null);
  void redraw();
}

function push(address: string, link: string | null): void {
  history.replaceState({ scroll: scrollY, link } satisfies Place, "");
  history.pushState(null, "", address);
}

function redraw(): Promise<void> {
  return draw(parse(location.hash));
}

async function arrive(): Promise<void> {
  await redraw();
  const place: Place | null = history.state;
  const link = place?.link && document.querySelector(`main a[href="${CSS.escape(place.link)}"]`);
  const target = link || document.querySelector("main");
  (target as HTMLElement).focus({ preventScroll: true });
  scrollTo(0, place?.scroll ?? 0);
}
