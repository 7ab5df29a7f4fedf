/** Labelled form fields. An undefined value is no filter, which differs from an empty one. */
import { useId } from "preact/hooks";
import { groupBy } from "../data/dataset";

export type Option = readonly [value: string | undefined, label: string, heading?: string];

interface Field {
  label: string;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

export function Select({ label, value, options, onChange }: Field & { options: Option[] }) {
  const id = useId();
  const known = options.some(([each]) => each === value);
  const all: Option[] = known ? options : [...options, [value, value ?? ""]];
  const item = (option: Option) => <option value={all.indexOf(option)}>{option[1]}</option>;
  return (
    <div class={value === undefined ? "field" : "field set"}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={all.findIndex(([each]) => each === value)}
        onChange={(event) => onChange(all[Number(event.currentTarget.value)]?.[0])}
      >
        {[...groupBy(all, ([, , heading]) => heading)].map(([heading, options]) =>
          heading ? <optgroup label={heading}>{options.map(item)}</optgroup> : options.map(item),
        )}
      </select>
    </div>
  );
}

export function Search({ label, value, hint, onChange }: Field & { hint: string }) {
  const id = useId();
  return (
    <div class="field search">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="search"
        autocomplete="off"
        placeholder={hint}
        value={value ?? ""}
        onInput={(event) => onChange(event.currentTarget.value || undefined)}
      />
    </div>
  );
}
