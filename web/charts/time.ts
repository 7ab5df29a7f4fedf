/** The charts of time, drawn by Observable Plot. Time is in months, and colours are the style sheet's. */
import * as Plot from "@observablehq/plot";
import { href } from "../address";
import { interval } from "../statistics/interval";
import { ordinal, type Unit } from "../statistics/periods";
import { counted, number, percent, periodName } from "../wording";
import type { Course, Series, Step } from "./series";

const TICK_WIDTH = 78; // pixels for a label such as "Sep 2025"

export function volumePlot({ steps, unit }: Course, width: number): Element {
  const busiest = Math.max(...steps.map((step) => step.reviews.length));
  return frame(steps, unit, width, 130, {
    y: { grid: true, ticks: Math.min(busiest, 3), tickFormat: number, label: "Reviews" },
    marks: [
      Plot.rectY(steps, {
        x1: (step: Step) => step.first,
        x2: (step: Step) => step.last + 1,
        y: (step: Step) => step.reviews.length,
        insetLeft: 1,
        fill: "var(--neutral-bar)",
        title: (step: Step) =>
          `${periodName(step.first, unit)}: ${counted(step.reviews.length, "review")}`,
        href: (step: Step) => href({ view: "reviews", ...step.group.scope }),
      }),
    ],
  });
}

export function sharePlot({ group, steps, unit }: Course, all: Series[], width: number): Element {
  const { rules } = group.data.head;
  const enough = rules.enough_reviews;
  const lines = all.map((series) => ({ ...series, dots: steps.map((s) => dot(s, unit, series)) }));
  const dots = lines.flatMap((line) => line.dots).filter((each) => each.reviews);
  // A period of few reviews has an interval, or even a share, that would flatten all the others.
  const solid = dots.filter((each) => each.reviews >= enough);
  const reach = (each: Dot) => (each.reviews >= rules.fewest_a_side ? each.high : each.share);
  const top = Math.max(0.01, ...(solid.length ? solid : dots).map(reach));
  return frame(steps, unit, width, 200, {
    y: {
      domain: [0, top],
      nice: true,
      clamp: true,
      grid: true,
      ticks: 4,
      // Ticks are exact, so not `percent`, which would round 12.5% and write 5% as 5.0%.
      tickFormat: (share: number) => `${Number((100 * share).toFixed(2))}%`,
      label: "Share of reviews",
    },
    marks: lines.flatMap(({ kind, dots, changes }) => {
      const colour = `var(--${kind}-bar)`;
      const spikes = changes.filter(({ shape }) => shape === "spike");
      const starts = changes.map(({ since }) => ordinal(since));
      const ends = spikes.map(({ until }) => ordinal(until) + 1);
      return [
        Plot.areaY(dots, { x: "x", y1: "low", y2: "high", fill: colour, fillOpacity: 0.16 }),
        Plot.lineY(dots, { x: "x", y: "share", stroke: colour, strokeWidth: 2 }),
        Plot.ruleX([...starts, ...ends], {
          stroke: `var(--${kind})`,
          strokeWidth: 1.5,
          strokeDasharray: "4 3",
          className: "change-mark",
        }),
        Plot.dot(dots, {
          x: "x",
          y: "share",
          r: 2.5,
          stroke: colour,
          fill: (each: Dot) => (each.reviews < enough ? "var(--paper)" : colour),
          title: "title",
          href: "link",
        }),
      ];
    }),
  });
}

type Dot = ReturnType<typeof dot>;

/** A period without reviews has NaN for its share, which leaves a gap in the line. */
function dot({ first, last, group }: Step, unit: Unit, { subject }: Series) {
  const { held, filters } = group.count(subject);
  const reviews = group.reviews.length;
  const share = held / reviews;
  const { low, high } = interval(held, reviews, group.data.head.rules.interval_level);
  const counts = `${number(held)} of ${counted(reviews, "review")}`;
  const title = `${periodName(first, unit)}: ${counts}, ${percent(share)} (${percent(low)} to ${percent(high)})`;
  const link = href({ view: "reviews", ...filters });
  return { x: (first + last + 1) / 2, reviews, share, low, high, title, link };
}

function frame(
  steps: Step[],
  unit: Unit,
  width: number,
  height: number,
  { y, marks = [] }: Plot.PlotOptions,
): Element {
  const every = Math.ceil((steps.length * TICK_WIDTH) / (width - TICK_WIDTH));
  const ticks = steps.filter((_, i) => i % every === 0).map((s) => (s.first + s.last + 1) / 2);
  return Plot.plot({
    width,
    height,
    marginLeft: 44,
    marginRight: 24,
    marginTop: 26,
    marginBottom: 24,
    style: { fontSize: "11px", fontFamily: "inherit" },
    x: {
      domain: [steps[0]!.first, steps.at(-1)!.last + 1],
      clamp: true,
      ticks,
      tickFormat: (x: number) => periodName(Math.floor(x), unit),
      label: null,
    },
    y: { ...y, tickSize: 0, labelArrow: "none" },
    marks: [Plot.ruleY([0], { strokeOpacity: 0.5 }), ...marks],
  });
}
