/** The reviews of one scope, with their counts. */
import { type Dataset, groupBy, type Review } from "./dataset";
import { type Filters, type Scope, type Subject, select } from "./filters";
import type { AspectFigures, PointFigures } from "./format";
import { conditions, subjectOfTag } from "./tags";

/** A number of reviews, with the filters that list them. */
export interface Tally {
  filters: Filters;
  /** The length of that list. */
  held: number;
  /** In the whole run, where that is known. It exceeds `held` only on a page of a sample. */
  total: number;
}

interface Summary {
  reviews: number;
  stars: number | null;
  aspects: AspectFigures[];
  points: PointFigures[];
}

export class Group {
  /** What summaries.json says, if the scope is all the reviews or one product. */
  private readonly summary: Summary | undefined;
  private counted: Map<string, number> | undefined;
  private rated: Map<string, Review[]> | undefined;

  constructor(
    readonly data: Dataset,
    readonly scope: Scope,
    readonly reviews: Review[] = select(data, scope),
    { heldOnly = false } = {},
  ) {
    const { product, ...others } = scope;
    if (heldOnly || Object.keys(others).length) return;
    const all = { ...data.head, reviews: data.head.input.analysed };
    this.summary = product === undefined ? all : data.products.get(product);
  }

  get size(): Tally {
    const held = this.reviews.length;
    return { filters: this.scope, held, total: this.summary?.reviews ?? held };
  }

  get stars(): number | null {
    if (this.summary) return this.summary.stars;
    const ratings = this.reviews.flatMap(({ stars }) => stars ?? []);
    return ratings.length ? ratings.reduce((a, b) => a + b) / ratings.length : null;
  }

  count(subject: Subject): Tally {
    const tags = conditions(this.data, subject).flat();
    const held =
      tags.length === 1
        ? (this.byTag.get(tags[0]!) ?? 0)
        : select(this.data, subject, this.reviews).length;
    const total = (this.data.sampled ? this.summarized(subject) : undefined) ?? held;
    return { filters: { ...this.scope, ...subject }, held, total };
  }

  /** Those that `opinion_spans` found for an aspect, the commonest first. */
  targets(aspect: string): Tally[] {
    return [...this.byTag.keys()]
      .filter((tag) => tag.startsWith("@"))
      .map((tag) => subjectOfTag(this.data, tag))
      .filter((subject) => subject.aspect === aspect)
      .map((subject) => this.count(subject))
      .sort((a, b) => b.total - a.total);
  }

  /** Stars at stake are fitted for products, so a narrower scope has none. */
  stake({ point, aspect }: Subject): number | null {
    if (!this.summary) return null;
    if (point) return this.summary.points.find(({ id }) => id === point)?.stars_at_stake ?? null;
    const stakeIn = (summary?: Summary) =>
      summary?.aspects.find((each) => each.aspect === aspect)?.stars_at_stake;
    if (this.scope.product !== undefined) return stakeIn(this.summary) ?? null;
    // As for points, that of all the products is their mean over the rated reviews.
    let [sum, rated] = [0, 0];
    for (const [product, { length }] of this.ratedByProduct) {
      sum += length * (stakeIn(this.data.products.get(product)) ?? 0);
      rated += length;
    }
    return rated ? sum / rated : null;
  }

  private get ratedByProduct(): Map<string, Review[]> {
    return (this.rated ??= groupBy(
      this.reviews.filter(({ stars }) => stars !== null),
      ({ product }) => product,
    ));
  }

  private get byTag(): Map<string, number> {
    if (!this.counted) {
      this.counted = new Map();
      for (const { tags } of this.reviews) {
        for (const tag of tags) this.counted.set(tag, (this.counted.get(tag) ?? 0) + 1);
      }
    }
    return this.counted;
  }

  private summarized({ point, aspect, sentiment, target }: Subject): number | undefined {
    if (target !== undefined) return undefined;
    if (point) return this.summary?.points.find(({ id }) => id === point)?.reviews;
    const counts = this.summary?.aspects.find((each) => each.aspect === aspect);
    if (sentiment === "positive" || sentiment === "negative") return counts?.[sentiment];
    return sentiment === undefined ? counts?.mentions : undefined;
  }
}

/** As `ENOUGH_REVIEWS` in `report/wording.py`: a finding that rests on fewer is thin evidence. */
export const ENOUGH_REVIEWS = 5;

export interface AspectTallies {
  aspect: string;
  praise: Tally;
  complaints: Tally;
  mentions: Tally;
  judged: number;
  thin: boolean;
}

export function aspectTallies(group: Group, aspect: string): AspectTallies {
  const praise = group.count({ aspect, sentiment: "positive" });
  const complaints = group.count({ aspect, sentiment: "negative" });
  const mentions = group.count({ aspect });
  const judged = praise.total + complaints.total;
  const thin = judged > 0 && Math.min(mentions.total, judged) < ENOUGH_REVIEWS;
  return { aspect, praise, complaints, mentions, judged, thin };
}

/** The count among the reviews of the page alone. */
export function tally(data: Dataset, filters: Filters, among?: Review[]): Tally {
  const held = select(data, filters, among).length;
  return { filters, held, total: held };
}
