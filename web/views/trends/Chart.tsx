import { useLayoutEffect, useRef } from "preact/hooks";

/** A plot as wide as its place. Keyboards and screen readers get the table under the charts. */
export function Chart({ draw }: { draw: (width: number) => Element }) {
  // The ruler stays empty, so that drawing does not resize what is observed.
  const ruler = useRef<HTMLDivElement>(null);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const plot = draw(entry!.contentRect.width);
      for (const link of plot.querySelectorAll("a")) {
        link.setAttribute("href", link.getAttributeNS("http://www.w3.org/1999/xlink", "href")!);
        link.tabIndex = -1;
      }
      holder.current!.replaceChildren(plot);
    });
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
