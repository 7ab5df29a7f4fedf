import { useLayoutEffect, useRef } from "preact/hooks";

/** A plot as wide as its place. Keyboards and screen readers get the table under the charts. */
export function Chart({ draw }: { draw: (width: number) => Element }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current!;
    let width = 0;
    const fit = () => {
      if (!element.clientWidth || element.clientWidth === width) return;
      width = element.clientWidth;
      const plot = draw(width);
      for (const link of plot.querySelectorAll("a")) {
        link.setAttribute("href", link.getAttributeNS("http://www.w3.org/1999/xlink", "href")!);
        link.tabIndex = -1;
      }
      element.replaceChildren(plot);
    };
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [draw]);
  return <div class="chart" ref={holder} aria-hidden="true" />;
}
