/** The list that every number opens. */
import { useState } from "preact/hooks";
import { href } from "../../address";
import { type Option, Select } from "../../controls/fields";
import { FilterBar, type ViewProps } from "../../controls/FilterBar";
import { pageOf, Pager } from "../../controls/Pager";
import { pointOptions } from "../../controls/pointOptions";
import { SubjectName } from "../../controls/SubjectName";
import { PointActions } from "../../correcting/PointActions";
import { Selection } from "../../correcting/Selection";
import { reviewsCsv } from "../../data/csv";
import { scopeOf, select } from "../../data/filters";
import { Group } from "../../data/group";
import type { Subject } from "../../data/query";
import { searchTerms } from "../../data/search";
import { download } from "../../download";
import { change } from "../../navigation";
import { aspectName, counted, filterNames, SENTIMENTS } from "../../wording";
import { orderOptions, ordered } from "./order";
import { ReviewCard, type Selected } from "./ReviewCard";

export function Reviews({ data, state }: ViewProps) {
  const menu = (key: keyof Subject, label: string, options: Option[]) => (
    <Select
      label={label}
      value={state[key]}
      options={[[undefined, "Any"], ...options]}
      onChange={(value) => change({ ...state, page: undefined, [key]: value })}
    />
  );
  const aspects = data.aspects.map((aspect): Option => [aspect, aspectName(aspect)]);
  const points = pointOptions(new Group(data, scopeOf(data, state)), state.point);
  return (
    <>
      <FilterBar data={data} state={state}>
        {menu("aspect", "Aspect", aspects)}
        {menu("sentiment", "Sentiment", [...SENTIMENTS])}
        {data.points.size > 0 && menu("point", "Point", points)}
      </FilterBar>
      <section class="card" id="content" tabIndex={-1}>
        <List data={data} state={state} />
      </section>
    </>
  );
}

function List({ data, state }: ViewProps) {
  const [selected, setSelected] = useState<Selected>(new Map());
  const selecting = state.select === "clauses";
  const point = data.points.get(state.point ?? "");
  const terms = searchTerms(state.q);
  const options = orderOptions(data);
  const [order] = options.find(([each]) => each === state.order) ?? options[0]!;
  const reviews = ordered(select(data, state), order);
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
        <button onClick={() => change({ ...state, select: selecting ? undefined : "clauses" })}>
          {selecting ? "Stop selecting" : "Select clauses"}
        </button>
        <button
          disabled={!reviews.length}
          onClick={() => download(reviewsCsv(data, reviews, state), "reviews-selected.csv")}
        >
          Save as CSV
        </button>
      </div>
      {point && (
        <div class={`point-tools ${point.kind}`}>
          <h3>
            <SubjectName data={data} subject={{ point: point.id }} />
          </h3>
          <div class="actions">
            <PointActions data={data} point={point} />
            {data.months.length > 1 && (
              <a href={href({ view: "trends", ...scopeOf(data, state), point: point.id })}>Trend</a>
            )}
          </div>
        </div>
      )}
      {selecting && (
        <Selection
          data={data}
          point={point}
          selected={[...selected.values()]}
          onClear={() => setSelected(new Map())}
        />
      )}
      {!reviews.length && (
        <p>
          No review matches. Remove a filter to see more.
          {state.q && " The search finds whole words: end one with * for any ending."}
        </p>
      )}
      {page.items.map((review) => (
        <ReviewCard
          key={review.index}
          {...{ data, review, terms }}
          subject={state}
          selection={selecting ? [selected, setSelected] : undefined}
        />
      ))}
      <Pager page={page} state={state} />
    </>
  );
}
