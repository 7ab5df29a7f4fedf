/** A table that is one stop of Tab. The arrow keys, Home and End move between its links. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  name: string;
  children: ComponentChildren;
}

export function Table({ label, name, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [overflow, setOverflow] = useState({ any: false, right: false });
  const measure = () => {
    const { scrollLeft, clientWidth, scrollWidth } = frame.current!;
    const [any, right] = [
      scrollWidth > clientWidth + 1,
      scrollWidth > scrollLeft + clientWidth + 1,
    ];
    setOverflow((old) => (old.any === any && old.right === right ? old : { any, right }));
  };
  useLayoutEffect(() => {
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  const stopAt = (stop?: Element | null) => {
    for (const link of linksIn(frame.current!)) link.tabIndex = link === stop ? 0 : -1;
  };
  useLayoutEffect(() => {
    const links = linksIn(frame.current!);
    const focused = links.find((link) => link === document.activeElement);
    stopAt(focused ?? links.find((link) => link.closest("tbody")) ?? links[0]);
    measure();
  });
  const onKeyDown = (event: KeyboardEvent) => {
    const from = (event.target as Element).closest("a");
    const next = from && !event.altKey && !event.metaKey && neighbour(from, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  const onFocusIn = ({ target }: FocusEvent) => {
    stopAt(target as Element);
    uncover(target as Element, frame.current!);
  };
  return (
    <>
      {overflow.any && <p class="note sideways">↔ Scroll sideways for more columns</p>}
      <div
        class={overflow.right ? "scroll cut" : "scroll"}
        ref={frame}
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
        onScroll={measure}
      >
        <table class={name} aria-label={`${label}. Arrow keys move between the links.`}>
          {children}
        </table>
      </div>
    </>
  );
}

/** Browsers take a link under the fixed first column, or half past the edge, to be in view. */
function uncover(link: Element, frame: HTMLElement): void {
  const cell = link.closest<HTMLTableCellElement>("td, th");
  if (!cell?.cellIndex || !link.matches(":focus-visible")) return;
  const { left, right } = cell.getBoundingClientRect();
  const covered = cell.parentElement!.firstElementChild!.getBoundingClientRect().right - left;
  const past = right - frame.getBoundingClientRect().right;
  frame.scrollLeft += covered > 0 ? -covered : Math.max(past, 0);
}

function linksIn(element?: Element): HTMLAnchorElement[] {
  return [...(element?.querySelectorAll("a") ?? [])];
}

function neighbour(link: HTMLAnchorElement, key: string): HTMLAnchorElement | undefined {
  const cell = link.closest<HTMLTableCellElement>("td, th")!;
  const row = link.closest("tr")!;
  const rows = [...link.closest("table")!.rows];
  const beside = linksIn(row);
  const nearestIn = (others: HTMLTableRowElement[]) => {
    const links = others.map((other) => linksIn(other.cells[cell.cellIndex])).find((l) => l.length);
    return links?.[linksIn(cell).indexOf(link)] ?? links?.[0];
  };
  switch (key) {
    case "ArrowLeft":
      return beside[beside.indexOf(link) - 1];
    case "ArrowRight":
      return beside[beside.indexOf(link) + 1];
    case "Home":
      return beside[0];
    case "End":
      return beside.at(-1);
    case "ArrowUp":
      return nearestIn(rows.slice(0, row.rowIndex).reverse());
    case "ArrowDown":
      return nearestIn(rows.slice(row.rowIndex + 1));
  }
  return undefined;
}
