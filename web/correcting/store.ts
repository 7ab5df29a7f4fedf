/** The corrections made so far. The browser keeps them, for this report alone. */
import type { Dataset } from "../data/dataset";
import type { Entries } from "../data/points";
import { carriedOver, carry, redraw } from "../navigation";
import { type Corrections, type Edit, replay } from "./edits";

let key: string;
let original: Entries;
let current: Corrections;
let stored = true;

export function openCorrections({ head, entries }: Dataset): void {
  key = `spacy-oposum:${head.fingerprint}`;
  original = entries;
  current = read();
  // The same report in another tab, whose corrections this one would otherwise overwrite.
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    current = read();
    void redraw();
  });
}

/** `stored` is false where they will be lost with the tab. */
export function corrections(): Corrections & { stored: boolean } {
  return { ...current, stored };
}

export function correct(edit: Edit): void {
  void replace([...edits(), edit]);
}

export function undo(edit: Edit): void {
  void replace(edits().filter((each) => each !== edit));
}

/** Takes back the mark on one clause, which may have been marked together with others. */
export function undoMark(edit: Edit & { action: "exclude" }, clause: string): void {
  const clauses = edit.clauses.filter((each) => each !== clause);
  const rest = clauses.length ? [{ ...edit, clauses }] : [];
  void replace(edits().flatMap((each) => (each === edit ? rest : [each])));
}

function edits(): Edit[] {
  return current.steps.map(({ edit }) => edit);
}

function read(): Corrections {
  try {
    const carried = carriedOver() as Record<string, Edit[]> | undefined;
    stored = !carried?.[key];
    return replay(original, carried?.[key] ?? JSON.parse(localStorage.getItem(key) ?? "[]"));
  } catch {
    return replay(original, []); // storage is refused, or holds something else
  }
}

async function replace(next: Edit[]): Promise<void> {
  current = replay(original, next);
  try {
    localStorage.setItem(key, JSON.stringify(edits()));
  } catch {
    stored = false;
  }
  if (!stored) carry({ [key]: edits() });

  // Where the pressed button goes with its point, the one that takes its place gets the focus.
  const buttons = () => [...document.querySelectorAll<HTMLElement>("button:not(dialog *)")];
  const place = buttons().findIndex((button) => button === document.activeElement);
  await redraw();
  if (document.activeElement !== document.body) return;
  (buttons()[place] ?? document.querySelector("main"))?.focus({ preventScroll: true });
}
