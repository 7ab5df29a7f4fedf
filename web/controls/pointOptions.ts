import type { Group } from "../data/group";
import { KINDS, number } from "../wording";
import type { Option } from "./fields";

/** The points that some reviews make, under their kinds, the commonest first. */
export function pointOptions(group: Group, chosen: string | undefined): Option[] {
  return [...KINDS].flatMap(([kind, heading]) =>
    group
      .points(kind)
      .filter(({ id, tally }) => tally.held || id === chosen)
      .map(({ id, label, tally }): Option => [id, `${label} (${number(tally.held)})`, heading]),
  );
}
