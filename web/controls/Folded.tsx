import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Menus that a phone folds away behind a button. */
export function Folded({ name, children }: { name: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button class="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
        {name}
      </button>
      <div class={open ? "fields" : "fields folded"}>{children}</div>
    </>
  );
}
