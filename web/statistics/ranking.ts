export interface Ranked<T> {
  item: T;
  score: number;
  /** Equal scores share a rank: 1, 2, 2, 4. */
  rank: number;
  tied: boolean;
}

/** The items with a score above zero, the highest first. */
export function ranked<T>(items: T[], score: (item: T) => number): Ranked<T>[] {
  const scored = items
    .map((item) => ({ item, score: score(item) }))
    .filter((each) => each.score > 0)
    .sort((a, b) => b.score - a.score);
  const scores = scored.map((each) => each.score);
  return scored.map((each) => {
    const first = scores.indexOf(each.score);
    return { ...each, rank: first + 1, tied: scores[first + 1] === each.score };
  });
}

export function leaders<T>(items: T[], score: (item: T) => number): T[] {
  return ranked(items, score)
    .filter(({ rank }) => rank === 1)
    .map(({ item }) => item);
}
