/** Labelled form fields. An undefined value is no filter, which differs from an empty one. */
import { useId } from "preact/hooks";

export type Option = readonly [value: string | undefined, label: string];

interface Field {
  label: string;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

export function Select({ label, value, options, onChange }: Field & { options: Option[] }) {
  const id = useId();
  const known = options.some(([each]) => each === value);
  const all: Option[] = known ? options : [...options, [value, value ?? ""]];
  return (
    <div class={value === undefined ? "field" : "field set"}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={all.findIndex(([each]) => each === value)}
        onChange={(event) => onChange(all[event.currentTarget.selectedIndex]?.[0])}
      >
        {all.map(([, name], place) => (
          <option value={place}>{name}</option>
        ))}
      </select>
    </div>
  );
}

export function Search({ label, value, hint, onChange }: Field & { hint: string }) {
  const id = useId();
  return (
    <div class="field wide">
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
