import type { Dataset } from "../data/dataset";

export function LabelField({ data, label }: { data: Dataset; label: string }) {
  const longest = data.head.rules.longest_label;
  return (
    <label>
      Name
      <input
        name="label"
        dir="auto"
        autocomplete="off"
        required
        pattern=".*\S.*"
        maxLength={longest}
        defaultValue={[...label].slice(0, longest).join("")}
      />
    </label>
  );
}

export function labelIn(fields: FormData): string {
  return String(fields.get("label")).trim().replace(/\s+/g, " ");
}
