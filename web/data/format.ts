/** What `spacy_oposum/report/embedded.py` writes. Most of it is as in summaries.json. */

export type Kind = "complaint" | "praise" | "request";
export type Sentiment = "positive" | "neutral" | "negative";

export interface PointFigures {
  id: string;
  reviews: number;
  stars_at_stake: number | null;
}

export interface ReportedPoint extends PointFigures {
  new?: boolean;
}

/** A point as codebook.yml holds it. Keys that are not named here are kept as they are. */
export interface Entry {
  kind: Kind;
  label: string;
  aspect?: string;
  wording?: string;
  examples?: string[];
  not?: string[];
  merged_into?: string;
  hidden?: boolean;
  /** Named with --point. */
  alone?: boolean;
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
  shape: "rise" | "fall" | "spike";
  /** The share from `since` to `until`. */
  after: number;
  since: string;
  until: string;
  /** The share in the other months of the baseline, which surrounds a spike. */
  before: number;
  baseline_from: string;
  baseline_to: string;
}

export interface Note {
  on: "changes" | "segments";
  text: string;
}

export interface Segment {
  column: string;
  value: string;
  reviews: number;
  differences: (Finding & { share: number; others: number })[];
}

export interface CheckedShare {
  precision: number | null;
  recall: number | null;
  share: number | null;
  low: number | null;
  high: number | null;
}

export interface Checked {
  reviews: number;
  aspects: (CheckedShare & { aspect: string; sentiment: Sentiment })[];
  points: (CheckedShare & { id: string })[];
}

/** The thresholds, which only the Python package states. */
export interface Rules {
  false_discovery_rate: number;
  least_ratio: number;
  like_lengths: number;
  fewest_saying: number;
  fewest_a_side: number;
  /** The confidence level of every interval, from 0 to 1. */
  interval_level: number;
  /** A finding that rests on fewer is thin evidence. */
  enough_reviews: number;
  longest_label: number;
}

/** The figures of all the reviews, or of one product. */
export interface Summary {
  reviews: number;
  stars: number | null;
  aspects: AspectFigures[];
  points: PointFigures[];
  changes_tested: boolean;
}

/** The first line of the "summaries" element. */
export interface Head extends Summary {
  /** Differs between any two reports. */
  fingerprint: string;
  input: { analysed: number; files: string[] };
  /** The columns of --by, then those of --keep. */
  kept: string[];
  by: string[];
  /** The arguments that repeat the run, if it read files. */
  command: string[] | null;
  codebook: { points: Record<string, Entry> };
  rules: Rules;
  product_count: number;
  points: ReportedPoint[];
  changes: Change[];
  notes: Note[];
  segments: Segment[];
  checked: Checked | null;
}

export interface Quote {
  text: string;
  aspects: string[];
  sentiment: Sentiment;
  file: string | null;
  row: number | null;
}

/** Each further line, the most reviewed first. */
export interface Product extends Summary {
  product: string | null;
  name: string;
  summary: Quote[];
}

/** A "facts" element has one line, a list of these. They are explained in `review.ts`. */
export type Facts = [
  file: string | null,
  row: number | null,
  id: string | null,
  product: string | null,
  stars: number | null,
  date: string | null,
  kept: string[],
  original: number,
  length: number,
  lengthClass: number,
  tags: string[],
];

/**
 * A "texts" element has a line for each review's text, then one for each review's list of these.
 * `gap` is from the end of the clause before. It and `length` count code points.
 * `merits` say how good a quote it is: of anything, and then of each point among its tags.
 */
export type PackedClause = [gap: number, length: number, merits: number[], ...tags: string[]];
