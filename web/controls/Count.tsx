import { href } from "../address";
import type { Tally } from "../data/group";
import { number, percent, plural } from "../wording";

interface Props {
  of: Tally;
  noun?: string;
  sign?: string;
  /** What is counted, for a screen reader where the text around does not say. */
  label?: string;
}

/** A number of reviews that opens them. What is linked is always the length of the list. */
export function Count({ of: { filters, held, total, estimated }, noun, sign = "", label }: Props) {
  const words = `${estimated && total ? "about " : sign}${number(total)}${noun ? ` ${plural(total, noun)}` : ""}`;
  const link = (text: string) => (
    <a class="count" href={href({ view: "reviews", ...filters })} title={label}>
      {text}
    </a>
  );
  if (!held) return <span class={total ? "count" : "count none"}>{words}</span>;
  if (held === total) return link(words);
  return (
    <span>
      <span class="count">{words}</span> <small>({link(`${number(held)} here`)})</small>
    </span>
  );
}

export function CountAndShare({ among, ...props }: Props & { among: number }) {
  return (
    <span class="figure">
      <Count {...props} /> <small>({percent(props.of.total / among)})</small>
    </span>
  );
}
