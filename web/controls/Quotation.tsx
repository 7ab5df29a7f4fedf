import { href } from "../address";
import { productName } from "../data/dataset";
import type { Group } from "../data/group";
import type { Subject } from "../data/query";
import { quoteFor } from "../data/quotes";

/** What one of a group's own reviews says on a subject. It leads to that review. */
export function Quotation({ group, subject }: { group: Group; subject: Subject }) {
  const quote = quoteFor(group, subject);
  if (!quote) return null;
  const { data, scope } = group;
  const { file, row, product } = quote.review;
  const place = row === null ? {} : { file, row: String(row) };
  return (
    <p class="quotation">
      <a href={href({ view: "reviews", ...scope, ...subject, ...place })}>
        <q dir="auto">{quote.clause.text.replace(/[,;:]$/, "")}</q>
      </a>{" "}
      {scope.product === undefined && data.products.size > 1 && product && (
        <bdi>{productName(data, product)}</bdi>
      )}
    </p>
  );
}
