/** The filters that an address can set. */

/** Which reviews are looked at. An empty product or segment is that of the reviews without one. */
export interface Scope {
  product?: string;
  /** Whole stars, as in "1,2", or "none". */
  stars?: string;
  /** Months, both included. */
  from?: string;
  to?: string;
  dated?: string;
  /** Words to search for. */
  q?: string;
  [column: `by.${string}`]: string | undefined;
}

/** What is counted among them. With an aspect, the sentiment is the one towards that aspect. */
export type Subject = {
  aspect?: string;
  sentiment?: string;
  point?: string;
  target?: string;
  q?: string;
};

export interface Filters extends Scope, Subject {
  file?: string;
  row?: string;
}
