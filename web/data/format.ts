/** What `spacy_oposum/report/embedded.py` writes. Most of it is as in summaries.json. */

export type Kind = "complaint" | "praise" | "request";
export type Sentiment = "positive" | "neutral" | "negative";

export interface PointFigures {
  id: string;
  reviews: number;
  stars_at_stake: number | null;
}

export interface Point extends PointFigures {
  kind: Kind;
  label: string;
  aspects: string[];
}

export interface AspectFigures {
  aspect: string;
  mentions: number;
  positive: number;
  negative: number;
  stars_at_stake?: number | null;
}

/** A point, or an aspect's praise or complaints. */
export interface Finding {
  point: string | null;
  aspect: string | null;
  kind: Kind;
}

export interface Change extends Finding {
  product: string | null;
  since: string;
  before: number;
  after: number;
}

export interface Segment {
  column: string;
  value: string;
  reviews: number;
  differences: (Finding & { share: number; others: number })[];
}

export interface CheckedCount {
  aspect: string;
  sentiment: Sentiment;
  precision: number | null;
  recall: number | null;
  share: number | null;
  low: number | null;
  high: number | null;
}

/** The first line of the "summaries" element. */
export interface Head {
  input: { analysed: number; files: string[] };
  stars: number | null;
  product_count: number;
  aspects: AspectFigures[];
  points: Point[];
  changes: Change[];
  segments: Segment[];
  checked: { reviews: number; aspects: CheckedCount[] } | null;
}

export interface Quote {
  text: string;
  aspects: string[];
  sentiment: Sentiment;
  file: string | null;
  row: number | null;
}

/** Each further line, the most reviewed first. */
export interface Product {
  product: string | null;
  name: string;
  reviews: number;
  stars: number | null;
  summary: Quote[];
  aspects: AspectFigures[];
  points: PointFigures[];
}

/** A "facts" element has one line, a list of these. Tags are explained in `tags.ts`. */
export type Facts = [
  file: string | null,
  row: number | null,
  product: string | null,
  stars: number | null,
  month: string | null,
  segments: string[],
  tags: string[],
];

/**
 * A "texts" element has a line for each review's text, then one for each review's list of these.
 * `gap` is from the end of the clause before. Both numbers count code points.
 */
export type PackedClause = [gap: number, length: number, ...tags: string[]];
