import { useRef } from "preact/hooks";
import { href } from "../address";
import type { Dataset } from "../data/dataset";
import { counted } from "../wording";
import { SaveCodebook } from "./SaveCodebook";
import { corrections, undo } from "./store";

/** Stays in view once anything is corrected. It names an edit until the reader moves on. */
export function CorrectionBar({ data, address }: { data: Dataset; address: string }) {
  const { steps, stored } = corrections();
  const arrival = useRef({ address, steps: steps.length });
  if (arrival.current.address !== address || steps.length < arrival.current.steps) {
    arrival.current = { address, steps: steps.length };
  }
  const last = steps.at(-1);
  return (
    <aside class={last ? "corrections" : undefined} aria-label="Corrections">
      <p aria-live="polite" dir="auto">
        {steps.length > arrival.current.steps && last?.sentence}
      </p>
      {last && (
        <div class="actions">
          <a href={href({ view: "points" })}>{counted(steps.length, "correction")}</a>
          {!stored && <small>kept only until this tab closes</small>}
          <button title={last.sentence} onClick={() => undo(last.edit)}>
            Undo
          </button>
          <SaveCodebook data={data} />
        </div>
      )}
    </aside>
  );
}
