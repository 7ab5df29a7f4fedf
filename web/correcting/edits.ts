/** A reader's corrections, and what they make of the codebook. */
import type { Entry, Kind } from "../data/format";
import { countedAs, type Entries, isShown } from "../data/points";
import { counted } from "../wording";

export type Edit = { point: string } & (
  | { action: "rename"; label: string }
  | { action: "merge"; into: string }
  | { action: "hide" }
  | { action: "restore" }
  | { action: "exclude"; clauses: string[] }
  | {
      action: "create";
      label: string;
      kind: Kind;
      aspect?: string;
      clauses: string[];
      from: string[];
    }
);

export interface Step {
  edit: Edit;
  sentence: string;
}

export interface Corrections {
  entries: Entries;
  steps: Step[];
}

type Draft = Map<string, Entry>;

/** An edit that rested on one since undone is left out. */
export function replay(original: Entries, edits: Edit[]): Corrections {
  const entries = new Map(original);
  const steps = edits.flatMap((edit) => {
    const sentence = apply(entries, edit);
    return sentence ? [{ edit, sentence }] : [];
  });
  return { entries, steps };
}

export function unusedId(entries: Entries): string {
  let number = 1;
  while (entries.has(`own${number}`)) number++;
  return `own${number}`;
}

/** Says what it did, if it could be done. */
function apply(entries: Draft, edit: Edit): string | undefined {
  if (edit.action === "create") {
    const { label, kind, aspect, clauses, from } = edit;
    for (const point of from) exclude(entries, point, clauses);
    entries.set(edit.point, { kind, label, ...(aspect && { aspect }), examples: clauses });
    return `Made the point “${label}” of ${counted(clauses.length, "clause")}.`;
  }
  const entry = entries.get(edit.point);
  if (!entry || isShown(entry) === (edit.action === "restore")) return undefined;
  const name = `“${entry.label}”`;
  switch (edit.action) {
    case "rename": {
      // A point without examples is matched by its words, so those must stay as they were.
      const wording = entry.examples?.length ? {} : { wording: entry.wording ?? entry.label };
      entries.set(edit.point, { ...entry, label: edit.label, ...wording });
      return `Renamed ${name} to “${edit.label}”.`;
    }
    case "merge": {
      const target = entries.get(edit.into);
      if (!target || !isShown(target)) return undefined;
      entries.set(edit.point, { ...entry, merged_into: edit.into });
      return `Merged ${name} into “${target.label}”.`;
    }
    case "hide":
      entries.set(edit.point, { ...entry, hidden: true });
      return `Hid ${name}.`;
    case "restore": {
      const { hidden, merged_into, ...rest } = entry;
      entries.set(edit.point, rest);
      return `Restored ${name}.`;
    }
    case "exclude": {
      exclude(entries, edit.point, edit.clauses);
      const { length, 0: first } = edit.clauses;
      return `Marked ${length === 1 ? `“${first}”` : counted(length, "clause")} wrong for ${name}.`;
    }
  }
}

/** Also from the points that were merged into it, or the clauses would come back through those. */
function exclude(entries: Draft, point: string, clauses: string[]): void {
  for (const [id, entry] of entries) {
    if (countedAs(entries, id) !== point) continue;
    const examples = entry.examples?.filter((example) => !clauses.includes(example));
    const not = [...new Set([...(entry.not ?? []), ...clauses])];
    entries.set(id, { ...entry, ...(examples && { examples }), not });
  }
}
