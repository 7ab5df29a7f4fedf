import type { Facts } from "./format";

/** A review apart from its text. */
export interface Review {
  index: number;
  file: string;
  row: number | null;
  id: string | null;
  /** Empty where the review names none. */
  product: string;
  stars: number | null;
  /** As "2025-03-14", or "2025-03" where the export has no days. */
  date: string | null;
  month: string | null;
  /** Its cells in the columns of `Head.kept`. */
  kept: string[];
  /** The same number only for the copies of a review that stands under several products. */
  original: number;
  length: number;
  lengthClass: number;
  /** What its clauses say: see `tags.ts`. */
  tags: string[];
}

export function reviewOf(facts: Facts, index: number): Review {
  const [file, row, id, product, stars, date, kept, original, length, lengthClass, tags] = facts;
  return {
    index,
    file: file ?? "",
    row,
    id,
    product: product ?? "",
    stars,
    date,
    month: date && date.slice(0, "2025-03".length),
    kept,
    original,
    length,
    lengthClass,
    tags,
  };
}
