import type { Dataset } from "../../data/dataset";
import type { CheckedShare } from "../../data/format";
import { intervalName, percent } from "../../wording";

/** What a checked sample says of one count. */
export function Checked({ data, check }: { data: Dataset; check: CheckedShare }) {
  const { share, low, high, precision, recall } = check;
  const known = (value: number | null) => (value === null ? "unknown" : percent(value));
  return (
    <p class="checked">
      <span>
        Corrected <b>{known(share)}</b>
        {low !== null &&
          high !== null &&
          ` (${intervalName(data)} ${percent(low)} to ${percent(high)})`}
      </span>{" "}
      <span>
        precision {known(precision)}, recall {known(recall)}
      </span>
    </p>
  );
}
