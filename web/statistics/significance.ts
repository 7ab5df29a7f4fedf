/** Whether two groups differ beyond chance, by the rule of `findings/significance.py`. */

const FALSE_DISCOVERY_RATE = 0.05;
const LEAST_RATIO = 1.2;

export type Contrast = [said: number, reviews: number, othersSaid: number, others: number];

/** Fisher's exact test for each, then Benjamini and Hochberg's procedure over them all. */
export function beyondChance(contrasts: Contrast[]): boolean[] {
  const values = contrasts.map(fisher);
  const passing = (p: number, rank: number) =>
    p <= (FALSE_DISCOVERY_RATE * (rank + 1)) / values.length;
  const threshold = [...values].sort((a, b) => a - b).findLast(passing) ?? -1;
  return contrasts.map(([said, reviews, othersSaid, others], i) => {
    const shares = [said / reviews, othersSaid / others];
    return values[i]! <= threshold && Math.max(...shares) >= LEAST_RATIO * Math.min(...shares);
  });
}

/** Twice the upper tail of the group with the larger share. */
function fisher([said, reviews, othersSaid, others]: Contrast): number {
  if (said * others < othersSaid * reviews) return fisher([othersSaid, others, said, reviews]);
  const hits = said + othersSaid;
  const ways = logChoose(reviews + others, hits);
  let tail = 0;
  for (let k = said; k <= Math.min(hits, reviews); k++) {
    tail += Math.exp(logChoose(reviews, k) + logChoose(others, hits - k) - ways);
  }
  return Math.min(2 * tail, 1);
}

const logFactorials = [0];

function logChoose(n: number, k: number): number {
  for (let i = logFactorials.length; i <= n; i++) {
    logFactorials.push(logFactorials[i - 1]! + Math.log(i));
  }
  return logFactorials[n]! - logFactorials[k]! - logFactorials[n - k]!;
}
