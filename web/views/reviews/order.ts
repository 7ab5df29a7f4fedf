/** The orders of a list of reviews. Equal ones stay as in the export, and unknown ones come last. */
import type { Option } from "../../controls/fields";
import type { Dataset } from "../../data/dataset";
import type { Review } from "../../data/review";

export function orderOptions(data: Dataset): Option[] {
  const dated = data.months.length > 0;
  const options: Option[] = [[undefined, dated ? "Newest" : "As in the export"]];
  if (dated) options.push(["oldest", "Oldest"]);
  if (data.head.stars !== null)
    options.push(["lowest", "Lowest rated"], ["highest", "Highest rated"]);
  return options;
}

export function ordered(reviews: Review[], order: string | undefined): Review[] {
  const byStars = order === "lowest" || order === "highest";
  const direction = order === "lowest" || order === "oldest" ? 1 : -1;
  return reviews
    .map((review) => {
      const value = byStars ? review.stars : review.date === null ? null : Date.parse(review.date);
      return { review, key: value === null ? Number.MAX_SAFE_INTEGER : direction * value };
    })
    .sort((a, b) => a.key - b.key)
    .map(({ review }) => review);
}
