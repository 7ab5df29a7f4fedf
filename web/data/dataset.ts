/** Everything that the page counts from: the summaries, and each review apart from its text. */
import type { Facts, Head, Point, Product } from "./format";
import { unpackValues } from "./unpack";

export const GENERAL = "general";

export interface Review {
  index: number;
  file: string;
  row: number | null;
  /** Empty where the review names none. */
  product: string;
  stars: number | null;
  month: string | null;
  segments: string[];
  tags: string[];
}

export interface Dataset {
  head: Head;
  reviews: Review[];
  /** Whether the run had more reviews than the page holds. */
  sampled: boolean;
  products: Map<string, Product>;
  points: Map<string, Point>;
  /** With "general" last. */
  aspects: string[];
  /** Those of --by, in the order of a review's `segments`. */
  columns: string[];
  months: string[];
}

export async function loadDataset(): Promise<Dataset> {
  const [head, ...products] = (await unpackValues("summaries")) as [Head, ...Product[]];
  const reviews = ((await unpackValues("facts")) as Facts[][])
    .flat()
    .map(([file, row, product, stars, month, segments, tags], index) => {
      return { index, file: file ?? "", row, product: product ?? "", stars, month, segments, tags };
    });
  return {
    head,
    reviews,
    sampled: reviews.length < head.input.analysed,
    products: new Map(products.map((product) => [product.product ?? "", product])),
    points: new Map(head.points.map((point) => [point.id, point])),
    aspects: head.aspects.map(({ aspect }) => aspect),
    columns: [...new Set(head.segments.map(({ column }) => column))],
    months: [...new Set(reviews.map(({ month }) => month))].filter((m) => m !== null).sort(),
  };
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
