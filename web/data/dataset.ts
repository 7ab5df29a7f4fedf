/** Everything that the page counts from. */
import type { Change, Facts, Finding, Head, Product } from "./format";
import { type Entries, GENERAL, type Point, shownPoints } from "./points";
import { type Review, reviewOf } from "./review";
import { Texts } from "./texts";
import { unpackValues } from "./unpack";

export interface Dataset {
  head: Head;
  reviews: Review[];
  /** Empty until it is loaded. */
  texts: Texts;
  /** Whether the run had more reviews than the page holds. */
  sampled: boolean;
  products: Map<string, Product>;
  /** The codebook's points, with the reader's corrections. */
  entries: Entries;
  points: Map<string, Point>;
  /** With "general" last. */
  aspects: string[];
  months: string[];
}

export async function loadDataset(): Promise<Dataset> {
  const [head, ...products] = (await unpackValues("summaries")) as [Head, ...Product[]];
  const reviews = ((await unpackValues("facts")) as Facts[][]).flat().map(reviewOf);
  const entries = new Map(Object.entries(head.codebook.points));
  return {
    head,
    reviews,
    texts: new Texts(),
    sampled: reviews.length < head.input.analysed,
    products: new Map(products.map((product) => [product.product ?? "", product])),
    entries,
    points: shownPoints(head, entries),
    aspects: head.aspects.map(({ aspect }) => aspect),
    months: [...new Set(reviews.map(({ month }) => month))].filter((m) => m !== null).sort(),
  };
}

/** What the run worked out for a point no longer holds once that is hidden or merged. */
export function stillHolds(data: Dataset, { point }: Pick<Finding, "point">): boolean {
  return point === null || data.points.get(point)?.parts.length === 1;
}

/** Without a product, those of every product too. One with all the dated reviews has theirs. */
export function changesIn(data: Dataset, product: string | undefined): Change[] {
  const changes = data.head.changes.filter((change) => stillHolds(data, change));
  if (product === undefined) return changes;
  const alone = data.reviews.every((review) => review.month === null || review.product === product);
  return changes.filter((change) => alone || change.product === product);
}

export function productName(data: Dataset, key: string): string {
  return data.products.get(key)?.name ?? key;
}

export function specificAspects(data: Dataset): string[] {
  return data.aspects.filter((aspect) => aspect !== GENERAL);
}

export function groupBy<T, K>(items: readonly T[], key: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const group = groups.get(key(item));
    if (group) group.push(item);
    else groups.set(key(item), [item]);
  }
  return groups;
}
