/** The frame around the views: skip link, tabs, and the note on a page that holds a sample. */
import { useLayoutEffect } from "preact/hooks";
import { href, type State, type View, VIEWS, viewOf } from "./address";
import type { ViewProps } from "./controls/FilterBar";
import { CorrectionBar } from "./correcting/CorrectionBar";
import type { Dataset } from "./data/dataset";
import { scopeOf } from "./data/filters";
import { countedAs } from "./data/points";
import { Compare } from "./views/compare/Compare";
import { Overview } from "./views/overview/Overview";
import { Points } from "./views/points/Points";
import { Products } from "./views/products/Products";
import { Reviews } from "./views/reviews/Reviews";
import { Trends } from "./views/trends/Trends";
import { number } from "./wording";

const TITLE = document.title;

interface Props extends ViewProps {
  /** Written into the file as HTML, since it never changes. */
  method: HTMLElement;
}

export function App({ data, state: asked, method }: Props) {
  // The address of a merged point leads to the one that now has its reviews.
  const state: State = { ...asked, point: asked.point && countedAs(data.entries, asked.point) };
  const view = viewOf(state);
  const scope = scopeOf(data, state);
  const scoped = (...keys: (keyof State)[]): State => {
    return { view, ...scope, ...Object.fromEntries(keys.map((key) => [key, state[key]])) };
  };
  useLayoutEffect(() => {
    document.title = `${tabName(view)} · ${TITLE}`;
  }, [view]);
  const skip = (event: Event) => {
    event.preventDefault();
    document.querySelector<HTMLElement>("#content")?.focus();
  };
  return (
    <>
      <nav class="tabs" aria-label="Views">
        <a class="skip" href="#content" onClick={skip}>
          Skip to the content
        </a>
        {VIEWS.filter((each) => isOffered(data, each)).map((each) => (
          <a href={href({ view: each, ...scope })} aria-current={each === view && "page"}>
            {tabName(each)}
          </a>
        ))}
      </nav>
      <main tabIndex={-1}>
        {data.sampled && <SampleNote data={data} />}
        {view === "overview" && <Overview data={data} state={scoped("all")} />}
        {view === "points" && <Points data={data} state={scoped("point")} />}
        {view === "products" && (
          <Products
            data={data}
            state={{ ...scoped("find", "order", "page"), product: undefined }}
          />
        )}
        {view === "reviews" && <Reviews data={data} state={state} />}
        {view === "trends" && (
          <Trends data={data} state={scoped("unit", "point", "aspect", "all")} />
        )}
        {view === "compare" && <Compare data={data} state={state} />}
        {view === "method" && (
          <div id="content" tabIndex={-1} ref={(holder) => holder?.append(method)} />
        )}
      </main>
      <CorrectionBar data={data} address={href(asked)} />
    </>
  );
}

function tabName(view: View): string {
  return view[0]!.toUpperCase() + view.slice(1);
}

function isOffered(data: Dataset, view: View): boolean {
  if (view === "products") return data.products.size > 1;
  return view !== "trends" || data.months.length > 1;
}

function SampleNote({ data: { head, reviews, products } }: { data: Dataset }) {
  return (
    <p class="notice">
      This page holds {number(reviews.length)} of the {number(head.input.analysed)} reviews, drawn
      at random; the other {number(head.input.analysed - reviews.length)} are only in{" "}
      <code>opinions.csv</code>. Where a count is followed by one “here”, the first is of all the
      reviews and the second can be opened. Other counts, trends and comparisons are of the reviews
      here.
      {products.size < head.product_count &&
        ` It has the ${number(products.size)} most reviewed of ${number(head.product_count)} products.`}
    </p>
  );
}
