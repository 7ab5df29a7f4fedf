/** The orders of the products' table. In the address, "negative:battery" is by that share. */
import type { Option } from "../../controls/fields";
import { type Dataset, productName, specificAspects } from "../../data/dataset";
import { aspectTallies, type Group } from "../../data/group";

export function orderOptions(data: Dataset): Option[] {
  const byShare = (sentiment: string, words: string) =>
    specificAspects(data).map((aspect): Option => [`${sentiment}:${aspect}`, `${words} ${aspect}`]);
  const byRating: Option[] = [
    ["lowest", "Lowest rated"],
    ["highest", "Highest rated"],
  ];
  return [
    [undefined, "Most reviews"],
    ["name", "Name"],
    ...(data.head.stars === null ? [] : byRating),
    ...byShare("negative", "Share complaining about"),
    ...byShare("positive", "Share praising"),
  ];
}

export function ordered(data: Dataset, groups: Group[], order: string | undefined): Group[] {
  if (order === "name") {
    const { compare } = new Intl.Collator("en", { numeric: true });
    const name = (group: Group) => productName(data, group.scope.product!);
    return [...groups].sort((a, b) => compare(name(a), name(b)));
  }
  return groups
    .map((group) => ({ group, score: score(group, order) }))
    .sort((a, b) => b.score - a.score)
    .map(({ group }) => group);
}

/** Thin evidence comes after the rest: 1 of 1 says less than 40 of 100. */
function score(group: Group, order: string | undefined): number {
  const reviews = group.size.total;
  if (order === undefined) return reviews;
  const last = (value: number, thin: boolean) => (value && !thin ? value + 1 : value);
  if (order === "lowest" || order === "highest") {
    const stars = group.stars;
    if (stars === null) return 0;
    return last(
      (order === "lowest" ? 6 - stars : stars) / 5,
      reviews < group.data.head.rules.enough_reviews,
    );
  }
  const { praise, complaints, thin } = aspectTallies(group, order.slice(order.indexOf(":") + 1));
  return last((order.startsWith("positive") ? praise : complaints).total / reviews, thin);
}
