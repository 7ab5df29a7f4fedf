/** A bar beside a figure that says the same in words. `length` runs from 0 to 1. */
export function Bar({ length }: { length: number }) {
  return (
    <span class="bar" aria-hidden="true">
      <i style={{ "--length": length || 0 }} />
    </span>
  );
}
