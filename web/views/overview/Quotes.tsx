import { href } from "../../address";
import type { Quote } from "../../data/format";
import type { Group } from "../../data/group";

const SIDES = [
  ["negative", "Cons", "complaint"],
  ["positive", "Pros", "praise"],
] as const;

/** A product's summary. Each quote leads to its review, if the page holds that. */
export function Quotes({ group, quotes }: { group: Group; quotes: Quote[] }) {
  if (!quotes.length) return null;
  const item = ({ text, aspects, sentiment, file, row }: Quote) => {
    const review = group.reviews.find((each) => each.row === row && each.file === (file ?? ""));
    const words = <q dir="auto">{text}</q>;
    const filters = { ...group.scope, file: review?.file, row: `${row}` };
    const subject = { aspect: aspects[0], sentiment };
    return (
      <li>
        {review ? <a href={href({ view: "reviews", ...filters, ...subject })}>{words}</a> : words}
        {aspects.map((aspect) => (
          <small class="tag">{aspect}</small>
        ))}
      </li>
    );
  };
  return (
    <section class="card">
      <h3>In the reviewers’ words</h3>
      <div class="sides">
        {SIDES.map(([sentiment, title, look]) => {
          const side = quotes.filter((quote) => quote.sentiment === sentiment);
          return (
            side.length > 0 && (
              <div class={look}>
                <h4>{title}</h4>
                <ul class="quotes">{side.map(item)}</ul>
              </div>
            )
          );
        })}
      </div>
    </section>
  );
}
