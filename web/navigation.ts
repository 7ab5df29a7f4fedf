/** Moves between addresses, so that Back returns to the same view, scroll positions and link. */
import { href, parse, type State } from "./address";

const TYPING_PAUSE = 400; // ms. Safari refuses more than 100 changes of address in 30 seconds.

interface Place {
  down: number;
  /** Of each table. */
  sideways: number[];
  /** The link that was followed, among those of `links()`. */
  link: number;
}

let draw: (state: State) => Promise<void>;
let state: State;
let typingTimer: number | undefined;
/** What outlasts a reload of this tab where the browser stores nothing else. */
let carried: unknown = history.state?.carried;

export async function startNavigation(drawState: typeof draw): Promise<void> {
  draw = drawState;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    clearTimeout(typingTimer);
    state = parse(location.hash);
    if (carried) carry(carried);
    void arrive();
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const address = link?.getAttribute("href");
    if (!link || !address?.startsWith("#") || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    push(address, link);
    void (link.closest("[data-stay]") ? redraw() : arrive());
  });
  state = parse(location.hash);
  await redraw();
  target()?.scrollIntoView({ block: "center" });
}

/** For a control, which keeps the focus. */
export function change(next: State): void {
  push(href(next));
  void redraw();
}

/** For a field of text. It replaces the address, or Back would undo letters. */
export function changeByTyping(next: State): void {
  state = parse(href(next));
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => history.replaceState({ carried }, "", href(state)), TYPING_PAUSE);
  void redraw();
}

export function redraw(): Promise<void> {
  return draw(state);
}

export function carry(value: unknown): void {
  carried = value;
  history.replaceState({ ...history.state, carried }, "");
}

export function carriedOver(): unknown {
  return carried;
}

function push(address: string, link?: Element): void {
  clearTimeout(typingTimer);
  const place: Place = {
    down: scrollY,
    sideways: tables().map((table) => table.scrollLeft),
    link: links().findIndex((each) => each === link),
  };
  history.replaceState({ place, carried }, "", href(state));
  history.pushState({ carried }, "", address);
  state = parse(address);
}

async function arrive(): Promise<void> {
  await redraw();
  const place: Place | undefined = history.state?.place;
  const focused = (place ? links()[place.link] : target()) ?? document.querySelector("main");
  focused?.focus({ preventScroll: true });
  scrollTo(0, place?.down ?? 0);
  tables().forEach((table, i) => (table.scrollLeft = place?.sideways[i] ?? 0));
  if (!place) target()?.scrollIntoView({ block: "center" });
}

/** What the address asks for within its view, such as one point's chart. */
function target(): HTMLElement | null {
  return document.querySelector("[data-target]");
}

function links(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("main a")];
}

function tables(): Element[] {
  return [...document.querySelectorAll(".scroll")];
}
