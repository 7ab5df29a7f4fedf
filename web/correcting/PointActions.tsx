import { DialogButton } from "../controls/DialogButton";
import type { Dataset } from "../data/dataset";
import { Group } from "../data/group";
import type { Point } from "../data/points";
import { aspectName, number } from "../wording";
import { LabelField, labelIn } from "./LabelField";
import { correct } from "./store";

/** Rename, Merge and Hide. */
export function PointActions({ data, point }: { data: Dataset; point: Point }) {
  const { id, label, kind } = point;
  const rename = (fields: FormData) => {
    if (labelIn(fields) !== label) correct({ action: "rename", point: id, label: labelIn(fields) });
  };
  const merge = (fields: FormData) =>
    correct({ action: "merge", point: id, into: String(fields.get("into")) });
  const isTarget = (other: Point) => other.kind === kind && other.id !== id && other.parts.length;
  const targets = () => new Group(data, {}).points(kind).filter(isTarget);
  return (
    <>
      <DialogButton
        name="Rename"
        label={`Rename ${label}`}
        title="Rename the point"
        confirm={["Rename", rename]}
      >
        {() => (
          <>
            <LabelField data={data} label={label} />
            <p class="note">A new name changes no count.</p>
          </>
        )}
      </DialogButton>
      <DialogButton
        name="Merge"
        label={`Merge ${label}`}
        title={`Merge “${label}”`}
        disabled={![...data.points.values()].some(isTarget)}
        confirm={["Merge", merge]}
      >
        {() => (
          <>
            <label>
              Into
              <select name="into" required size={10}>
                <Targets points={targets()} first={point.aspect} />
              </select>
            </label>
            <p class="note">That point keeps its name, and holds the reviews of both.</p>
          </>
        )}
      </DialogButton>
      <button aria-label={`Hide ${label}`} onClick={() => correct({ action: "hide", point: id })}>
        Hide
      </button>
    </>
  );
}

/** By aspect, and the point's own first, since its twin is most likely there. */
function Targets({ points, first }: { points: ReturnType<Group["points"]>; first: string }) {
  const aspects = points.map(({ aspect }) => aspect);
  return [...new Set(aspects.includes(first) ? [first, ...aspects] : aspects)].map((aspect) => (
    <optgroup label={aspectName(aspect)}>
      {points
        .filter((each) => each.aspect === aspect)
        .map(({ id, label, tally }) => (
          <option value={id}>{`${label} (${number(tally.total)})`}</option>
        ))}
    </optgroup>
  ));
}
