const Z = 1.645; // for 90%, as the intervals of checked counts are

/** Wilson's score interval for a share, which stays sensible near 0 and with few reviews. */
export function interval(said: number, reviews: number): { low: number; high: number } {
  const centre = (said + Z ** 2 / 2) / (reviews + Z ** 2);
  const reach =
    (Z * Math.sqrt((said * (reviews - said)) / reviews + Z ** 2 / 4)) / (reviews + Z ** 2);
  return { low: Math.max(centre - reach, 0), high: Math.min(centre + reach, 1) };
}
