declare module "jstat" {
  /** The regularized incomplete beta function. */
  export function ibeta(x: number, a: number, b: number): number;
  export const normal: { inv(p: number, mean: number, deviation: number): number };
}
