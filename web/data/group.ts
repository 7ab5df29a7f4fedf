/** The reviews of one scope, with their counts. */
import { type Dataset, stillHolds } from "./dataset";
import { isWhole, select } from "./filters";
import type { Checked, Kind, Summary } from "./format";
import type { Point } from "./points";
import type { Filters, Scope, Subject } from "./query";
import type { Review } from "./review";
import { conditions, subjectOfTag } from "./tags";

/** A number of reviews, with the filters that list them. */
export interface Tally {
  filters: Filters;
  /** The length of that list. */
  held: number;
  /** In the whole run, where that is known. It exceeds `held` only on a page of a sample. */
  total: number;
  /** Whether `total` is worked out from the sample, as for points that were merged here. */
  estimated?: boolean;
}

export class Group {
  /** What summaries.json says, if the scope is all the reviews or one product. */
  readonly summary: Summary | undefined;
  private counted: Map<string, number> | undefined;

  constructor(
    readonly data: Dataset,
    readonly scope: Scope,
    readonly reviews: Review[] = select(data, scope),
    { heldOnly = false } = {},
  ) {
    if (heldOnly || !isWhole(scope)) return;
    this.summary = scope.product === undefined ? data.head : data.products.get(scope.product);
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

  /** The sample was drawn from all the reviews, so its figures hold for no smaller group. */
  get checked(): Checked | null {
    return this.size.total === this.data.head.reviews ? this.data.head.checked : null;
  }

  count(subject: Subject): Tally {
    const tags = conditions(this.data, subject).flat();
    const held =
      tags.length === 1
        ? (this.byTag.get(tags[0]!) ?? 0)
        : select(this.data, subject, this.reviews).length;
    const tally = { filters: { ...this.scope, ...subject }, held, total: held };
    if (!this.data.sampled || !this.summary) return tally;
    if (subject.point === undefined || stillHolds(this.data, { point: subject.point })) {
      return { ...tally, total: this.summarized(subject) ?? held };
    }
    const total = held && Math.round((held * this.summary.reviews) / this.reviews.length);
    return { ...tally, total, estimated: true };
  }

  /** The points of a kind, the commonest first. */
  points(kind: Kind): (Point & { tally: Tally })[] {
    return [...this.data.points.values()]
      .filter((point) => point.kind === kind)
      .map((point) => ({ ...point, tally: this.count({ point: point.id }) }))
      .sort((a, b) => b.tally.total - a.tally.total);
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

  /** Stars at stake are fitted by the run, so a narrower scope has none. */
  stake({ point, aspect }: Subject): number | null {
    const figures =
      point === undefined
        ? this.summary?.aspects.find((each) => each.aspect === aspect)
        : this.summary?.points.find(({ id }) => id === point && stillHolds(this.data, { point }));
    return figures?.stars_at_stake ?? null;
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
  const enough = group.data.head.rules.enough_reviews;
  const thin = judged > 0 && Math.min(mentions.total, judged) < enough;
  return { aspect, praise, complaints, mentions, judged, thin };
}

/** The count among the reviews of the page alone. */
export function tally(data: Dataset, filters: Filters): Tally {
  const held = select(data, filters).length;
  return { filters, held, total: held };
}
