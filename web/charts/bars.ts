/** The page's bars as one plot, for saving. On the page they are lists and tables, with links. */
import * as Plot from "@observablehq/plot";
import type { Kind } from "../data/format";
import type { Tally } from "../data/group";
import { countAndShare } from "../wording";

const ROW_HEIGHT = 34;
const LONGEST_LABEL = 76; // characters, which fill two lines
const FIGURE_WIDTH = 90; // pixels for "1,234 (12%)"

interface Measure {
  kind: Kind;
  share: number;
  text: string;
}

export interface BarRow {
  label: string;
  left?: Measure;
  right: Measure;
}

export function measure(kind: Kind, { total }: Tally, among: number): Measure {
  return { kind, share: total / among, text: countAndShare(total, among) };
}

export function barPlot(rows: BarRow[], width: number): Element {
  const sides = (["left", "right"] as const).map((side) => {
    const sign = side === "left" ? -1 : 1;
    const bars = rows.flatMap((row, y) => (row[side] ? [{ ...row[side], y }] : []));
    return { sign, bars: bars.map((bar) => ({ ...bar, x: sign * bar.share })) };
  });
  const labels = rows.map(({ label }) => {
    const letters = [...label];
    return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join("")}…` : label;
  });
  return Plot.plot({
    width,
    height: rows.length * ROW_HEIGHT,
    margin: 0,
    marginLeft: 290,
    x: { axis: null, insetLeft: rows[0]?.left ? FIGURE_WIDTH : 0, insetRight: FIGURE_WIDTH },
    y: { domain: [...rows.keys()], padding: 0.4, label: null },
    marks: [
      Plot.axisY({ tickFormat: (y: number) => labels[y]!, lineWidth: 21, tickSize: 0 }),
      ...sides.flatMap(({ sign, bars }) => [
        Plot.barX(bars, { x: "x", y: "y", dx: sign, fill: ({ kind }) => `var(--${kind}-bar)` }),
        Plot.text(bars, {
          x: "x",
          y: "y",
          text: "text",
          dx: 6 * sign,
          textAnchor: sign < 0 ? "end" : "start",
        }),
      ]),
    ],
  });
}
