/** What can be done with the clauses that are selected in a list of reviews. */
import { DialogButton } from "../controls/DialogButton";
import { type Dataset, groupBy } from "../data/dataset";
import { SENTIMENT_OF } from "../data/filters";
import type { Kind } from "../data/format";
import { GENERAL, type Point } from "../data/points";
import { pointsOf, subjectOfTag } from "../data/tags";
import type { Clause } from "../data/texts";
import { leaders } from "../statistics/ranking";
import { aspectName, counted, KINDS } from "../wording";
import { unusedId } from "./edits";
import { LabelField, labelIn } from "./LabelField";
import { correct } from "./store";

const MOST_SELECTED = 200; // a codebook holds a limited number of examples

interface Props {
  data: Dataset;
  selected: Clause[];
  /** The one whose reviews are listed. */
  point: Point | undefined;
  onClear: () => void;
}

export function Selection({ data, selected, point, onClear }: Props) {
  const clauses = [...new Set(selected.map(({ text }) => text))];
  const disabled = !selected.length || selected.length > MOST_SELECTED;
  const create = (fields: FormData) => {
    const aspect = String(fields.get("aspect"));
    correct({
      action: "create",
      point: unusedId(data.entries),
      label: labelIn(fields),
      kind: fields.get("kind") as Kind,
      aspect: aspect === GENERAL ? undefined : aspect,
      clauses,
      from: fields.getAll("from").map(String),
    });
    onClear();
  };
  const exclude = ({ id }: Point) => {
    correct({ action: "exclude", point: id, clauses });
    onClear();
  };
  return (
    <div class="selection" role="group" aria-label="Selected clauses">
      <p aria-live="polite">
        {selected.length
          ? `${counted(selected.length, "clause")} selected`
          : "Tick clauses that say the same thing, on any page or search."}
        {selected.length > MOST_SELECTED && `: at most ${MOST_SELECTED} at a time`}
      </p>
      <div class="actions">
        <DialogButton
          name="New point"
          look="primary"
          title={`A new point of ${counted(clauses.length, "clause")}`}
          disabled={disabled}
          confirm={["Make the point", create]}
        >
          {() => <NewPointFields data={data} selected={selected} point={point} />}
        </DialogButton>
        {point && (
          <button disabled={disabled} onClick={() => exclude(point)}>
            Mark as wrong
          </button>
        )}
        <button disabled={!selected.length} onClick={onClear}>
          Clear
        </button>
      </div>
    </div>
  );
}

function NewPointFields({ data, selected, point }: Omit<Props, "onClear">) {
  const tags = selected.flatMap((clause) => clause.tags);
  const made = pointsOf(data, tags);
  const said = tags.map((tag) => subjectOfTag(data, tag));
  const kinds = [...KINDS.keys()];
  const kindsSaid = said.flatMap((s) => kinds.filter((kind) => SENTIMENT_OF[kind] === s.sentiment));
  const kind = point?.kind ?? commonest(kindsSaid);
  const aspect = point?.aspect ?? commonest(said.flatMap((s) => s.aspect ?? [])) ?? GENERAL;
  return (
    <>
      <LabelField data={data} label={selected[0]?.text.replace(/[.,;!]+$/, "") ?? ""} />
      <label>
        Kind
        <select name="kind">
          {kinds.map((each) => (
            <option selected={each === kind}>{each}</option>
          ))}
        </select>
      </label>
      <label>
        Aspect
        <select name="aspect">
          {data.aspects.map((each) => (
            <option value={each} selected={each === aspect}>
              {aspectName(each)}
            </option>
          ))}
        </select>
      </label>
      {made.map(({ id, label }) => (
        <label class="choice">
          <input type="checkbox" name="from" value={id} defaultChecked={id === point?.id} /> Take
          them out of “<bdi>{label}</bdi>”
        </label>
      ))}
      <p class="note">
        The recount finds the other reviews that say the same. A few clauses in different words find
        more of them than one.
      </p>
    </>
  );
}

function commonest<T>(values: T[]): T | undefined {
  return leaders([...groupBy(values, (value) => value)], ([, same]) => same.length)[0]?.[0];
}
