/** The list that every number opens. */
import { Search, Select, type Option } from "../../controls/fields";
import { FilterBar, type ViewProps } from "../../controls/FilterBar";
import { pageOf, Pager } from "../../controls/Pager";
import { reviewsCsv } from "../../data/csv";
import { select, type Subject } from "../../data/filters";
import { searchTerms } from "../../data/search";
import type { Texts } from "../../data/texts";
import { change } from "../../navigation";
import { aspectName, counted, filterNames, SENTIMENTS } from "../../wording";
import { orderOptions, ordered } from "./order";
import { ReviewCard } from "./ReviewCard";

export function Reviews({ data, state, texts }: ViewProps & { texts: Texts | undefined }) {
  const base = { ...state, page: undefined };
  const menu = (key: keyof Subject, label: string, options: Option[]) => (
    <Select
      label={label}
      value={state[key]}
      options={[[undefined, "Any"], ...options]}
      onChange={(value) => change({ ...base, [key]: value })}
    />
  );
  const aspects = data.aspects.map((aspect): Option => [aspect, aspectName(aspect)]);
  const points = data.head.points.map(({ id, kind, label }): Option => [id, `${label} (${kind})`]);
  return (
    <>
      <div class="search" role="search">
        <Search
          label="Search the reviews"
          hint='Words, or a "whole phrase"'
          value={state.q}
          onChange={(q) => change({ ...base, q }, { replace: true })}
        />
      </div>
      <FilterBar data={data} state={state}>
        {menu("aspect", "Aspect", aspects)}
        {menu("sentiment", "Sentiment", [...SENTIMENTS])}
        {points.length > 0 && menu("point", "Point", points)}
      </FilterBar>
      <section class="card" id="content" tabIndex={-1}>
        {texts ? <List data={data} state={state} texts={texts} /> : <p>Unpacking the reviews…</p>}
      </section>
    </>
  );
}

function List({ data, state, texts }: ViewProps & { texts: Texts }) {
  const terms = searchTerms(state.q);
  const options = orderOptions(data);
  const [order] = options.find(([each]) => each === state.order) ?? options[0]!;
  const found = select(data, state).filter((review) => texts.contains(review, terms));
  const reviews = ordered(found, order);
  const page = pageOf(reviews, state);
  const names = filterNames(data, state).map(([name]) => name);
  if (state.product === undefined && data.products.size > 1) names.unshift("All products");
  return (
    <>
      <div class="toolbar">
        <div class="title" role="status">
          <h2>{counted(reviews.length, "review")}</h2>
          <p dir="auto">{names.join(" · ")}</p>
        </div>
        <Select
          label="Order by"
          value={order}
          options={options}
          onChange={(order) => change({ ...state, page: undefined, order })}
        />
        <button
          disabled={!reviews.length}
          onClick={() => save(reviewsCsv(data, texts, reviews, state), "reviews-selected.csv")}
        >
          Save as CSV
        </button>
      </div>
      {!reviews.length && <p>No review matches. Remove a filter to see more.</p>}
      {page.items.map((review) => (
        <ReviewCard key={review.index} {...{ data, texts, review, terms }} subject={state} />
      ))}
      <Pager page={page} state={state} />
    </>
  );
}

function save(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // the download starts after the click
}
