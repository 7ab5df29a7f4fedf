import type { CheckedShare } from "../../data/format";
import { percent } from "../../wording";

/** What a checked sample says of one count. */
export function Checked({ share, low, high, precision, recall }: CheckedShare) {
  const known = (value: number | null) => (value === null ? "unknown" : percent(value));
  return (
    <p class="checked">
      <span>
        Corrected <b>{known(share)}</b>
        {low !== null && high !== null && ` (90% interval ${percent(low)} to ${percent(high)})`}
      </span>{" "}
      <span>
        precision {known(precision)}, recall {known(recall)}
      </span>
    </p>
  );
}
