import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface DialogProps {
  title: string;
  /** The button that sends the form, and what it does. Without one the dialog only informs. */
  confirm?: [name: string, action: (fields: FormData) => void];
  /** Called only while the dialog is open. */
  children: () => ComponentChildren;
}

interface Props extends DialogProps {
  name: string;
  /** For a screen reader, where many buttons have the same name. */
  label?: string;
  look?: string;
  disabled?: boolean;
  onOpen?: () => void;
}

/** A button that opens a modal form. Escape closes that, and the focus comes back. */
export function DialogButton({ name, label, look, disabled, onOpen, ...dialog }: Props) {
  const [open, setOpen] = useState(false);
  const show = () => {
    setOpen(true);
    onOpen?.();
  };
  return (
    <>
      <button class={look} aria-label={label} disabled={disabled} onClick={show}>
        {name}
      </button>
      {open && <Dialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}

function Dialog({ title, confirm, children, onClose }: DialogProps & { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    dialog.current!.showModal();
    dialog.current!.querySelector("input")?.select();
  }, []);
  const close = () => {
    dialog.current!.close();
    onClose();
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    close();
    confirm?.[1](fields);
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form onSubmit={submit}>
        <h3 id={id}>{title}</h3>
        {children()}
        <div class="actions">
          {confirm && <button class="primary">{confirm[0]}</button>}
          <button type="button" onClick={close}>
            {confirm ? "Cancel" : "Close"}
          </button>
        </div>
      </form>
    </dialog>
  );
}
