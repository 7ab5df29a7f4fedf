/** A table that is one stop of Tab. The arrow keys, Home and End move between its links. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  name: string;
  children: ComponentChildren;
}

export function Table({ label, name, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const stopAt = (stop?: Element | null) => {
    for (const link of linksIn(frame.current!)) link.tabIndex = link === stop ? 0 : -1;
  };
  useLayoutEffect(() => {
    const links = linksIn(frame.current!);
    const focused = links.find((link) => link === document.activeElement);
    stopAt(focused ?? links.find((link) => link.closest("tbody")) ?? links[0]);
  });
  const onKeyDown = (event: KeyboardEvent) => {
    const from = (event.target as Element).closest("a");
    const next = from && !event.altKey && !event.metaKey && neighbour(from, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  return (
    <div
      class="scroll"
      ref={frame}
      onKeyDown={onKeyDown}
      onFocusIn={(e) => stopAt(e.target as Element)}
    >
      <table class={name} aria-label={`${label}. Arrow keys move between the links.`}>
        {children}
      </table>
    </div>
  );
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
