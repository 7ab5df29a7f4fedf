import { normal } from "jstat";

/** Wilson's score interval for a share, which stays sensible near 0 and with few reviews. */
export function interval(said: number, reviews: number, level: number) {
  const z = normal.inv((1 + level) / 2, 0, 1);
  const centre = (said + z ** 2 / 2) / (reviews + z ** 2);
  const reach =
    (z * Math.sqrt((said * (reviews - said)) / reviews + z ** 2 / 4)) / (reviews + z ** 2);
  return { low: Math.max(centre - reach, 0), high: Math.min(centre + reach, 1) };
}
