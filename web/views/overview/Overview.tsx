/** The first screen, for all the reviews or for one product, period or segment. */
import { Count } from "../../controls/Count";
import { FilterBar, type ViewProps } from "../../controls/FilterBar";
import { specificAspects } from "../../data/dataset";
import { scopeOf } from "../../data/filters";
import { aspectTallies, Group } from "../../data/group";
import { scopeName } from "../../wording";
import { Aspects } from "./Aspects";
import { Changes, changesIn } from "./Changes";
import { AspectLead, RequestLead } from "./leads";
import { Points } from "./Points";
import { Quotes } from "./Quotes";
import { Segments } from "./Segments";

export function Overview({ data, state }: ViewProps) {
  const group = new Group(data, scopeOf(data, state));
  const aspects = specificAspects(data).map((aspect) => aspectTallies(group, aspect));
  const { product, ...narrower } = group.scope;
  const whole = !Object.keys(narrower).length;
  const key = product ?? (data.products.size === 1 ? [...data.products.keys()][0] : undefined);
  const summary = whole && key !== undefined ? data.products.get(key) : undefined;
  const stars = group.stars;
  return (
    <>
      <FilterBar data={data} state={state} />
      <div class="title" id="content" tabIndex={-1}>
        <h2>
          <bdi>{scopeName(data, group.scope)}</bdi>
        </h2>
        <p>
          <Count of={group.size} noun="review" />
          {stars !== null && `, rated ${stars.toFixed(1)} of 5 on average`}
          {summary?.product && summary.product !== summary.name && ` · ${summary.product}`}
        </p>
      </div>
      {group.size.total ? (
        <>
          <div class="answers">
            <Points group={group} state={state} kind="complaint" title="Biggest complaints">
              <AspectLead group={group} aspects={aspects} side="complaints" />
            </Points>
            <Points group={group} state={state} kind="praise" title="What is praised">
              <AspectLead group={group} aspects={aspects} side="praise" />
            </Points>
            <Points group={group} state={state} kind="request" title="What is asked for">
              <RequestLead group={group} />
            </Points>
            <Changes data={data} state={state} changes={whole ? changesIn(data, product) : null} />
          </div>
          <Aspects group={group} aspects={aspects} />
          {summary && <Quotes group={group} quotes={summary.summary} />}
          {whole && product === undefined && <Segments data={data} state={state} />}
        </>
      ) : (
        <p class="card">
          {data.head.input.analysed
            ? "No review matches these filters."
            : "There were no reviews to summarize."}
        </p>
      )}
    </>
  );
}
