import { useLayoutEffect, useRef } from "preact/hooks";

/** A plot as wide as its place. Keyboards and screen readers get the table under the charts. */
export function Chart({ draw }: { draw: (width: number) => Element }) {
  // The ruler stays empty, so that drawing does not resize what is observed.
  const ruler = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let drawnWidth = 0;
    const fit = () => {
      const width = ruler.current?.clientWidth;
      if (!width || width === drawnWidth) return;
      const plot = draw((drawnWidth = width));
      for (const link of plot.querySelectorAll("a")) {
        link.setAttribute("href", link.getAttributeNS("http://www.w3.org/1999/xlink", "href")!);
        link.tabIndex = -1;
      }
      holder.current!.replaceChildren(plot);
    };
    fit(); // at once, so that the page has its full height when Back scrolls it
    const observer = new ResizeObserver(fit);
    observer.observe(ruler.current!);
    return () => observer.disconnect();
  }, [draw]);
  return (
    <div class="chart" aria-hidden="true">
      <div ref={ruler} />
      <div ref={holder} />
    </div>
  );
}
