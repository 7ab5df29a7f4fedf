/** What the charts of time show, apart from how. */
import type { Change, Kind } from "../data/format";
import { Group } from "../data/group";
import type { Subject } from "../data/query";
import { monthOf, type Period, timeline, type Unit } from "../statistics/periods";

export interface Step extends Period {
  group: Group;
}

/** A group of reviews, period by period. */
export interface Course {
  group: Group;
  unit: Unit;
  steps: Step[];
}

export interface Series {
  kind: Kind | "neutral";
  subject: Subject;
  /** The latest first. */
  changes: Change[];
}

export interface Panel {
  title: string;
  series: Series[];
}

/** Null unless the reviews span two months. */
export function courseOf(group: Group, unit?: string): Course | null {
  const time = timeline(group, unit);
  if (!time) return null;
  const steps = time.periods.map((period) => {
    const within = { ...group.scope, from: monthOf(period.first), to: monthOf(period.last) };
    return { ...period, group: new Group(group.data, within, period.reviews) };
  });
  return { group, unit: time.unit, steps };
}
