/** The points that the page shows: those of the run, as the reader's codebook now has them. */
import type { Entry, Head, Kind } from "./format";

export const GENERAL = "general";

export type Entries = ReadonlyMap<string, Entry>;

export interface Point {
  id: string;
  kind: Kind;
  label: string;
  aspect: string;
  /** Whether the codebook that the run was given lacked it. */
  new: boolean;
  /** Whether the user asked for it by name, and so wants it shown however few make it. */
  named: boolean;
  /** The run's points whose reviews it holds: several after a merge, none if it was made here. */
  parts: string[];
}

/** The point itself, or the one that it was merged into in the end. */
export function countedAs(entries: Entries, id: string): string {
  const target = entries.get(id)?.merged_into;
  return target === undefined ? id : countedAs(entries, target);
}

export function isShown(entry: Entry | undefined): boolean {
  return entry !== undefined && !entry.hidden && entry.merged_into === undefined;
}

export function shownPoints(head: Head, entries: Entries): Map<string, Point> {
  const reported = new Map(head.points.map((point) => [point.id, point]));
  const aspects = head.aspects.map(({ aspect }) => aspect);
  const points = new Map<string, Point>();
  for (const [id, entry] of entries) {
    if (!isShown(entry)) continue;
    const { kind, label, alone: named = false } = entry;
    const aspect = aspects.find((each) => each === entry.aspect) ?? GENERAL;
    points.set(id, {
      id,
      kind,
      label,
      aspect,
      new: Boolean(reported.get(id)?.new),
      named,
      parts: [],
    });
  }
  for (const [id, entry] of Object.entries(head.codebook.points)) {
    if (isShown(entry)) points.get(countedAs(entries, id))?.parts.push(id);
  }
  return points;
}
