/** The first screen, for all the reviews or for one product, period, segment or search. */
import { Count } from "../../controls/Count";
import { FilterBar, type ViewProps } from "../../controls/FilterBar";
import { specificAspects } from "../../data/dataset";
import { isWhole, scopeOf } from "../../data/filters";
import { aspectTallies, Group } from "../../data/group";
import { rated, scopeName } from "../../wording";
import { Aspects } from "./Aspects";
import { Changes } from "./Changes";
import { AspectLead, namedAspects, RequestLead } from "./leads";
import { Quotes } from "./Quotes";
import { Segments } from "./Segments";
import { TopPoints } from "./TopPoints";

export function Overview({ data, state }: ViewProps) {
  const group = new Group(data, scopeOf(data, state));
  const aspects = specificAspects(data).map((aspect) => aspectTallies(group, aspect));
  const { product } = group.scope;
  const whole = isWhole(group.scope);
  const key = product ?? (data.products.size === 1 ? [...data.products.keys()][0] : undefined);
  const summary = whole && key !== undefined ? data.products.get(key) : undefined;
  const complaints = { group, aspects, side: "complaints" } as const;
  const praise = { group, aspects, side: "praise" } as const;
  return (
    <>
      <FilterBar data={data} state={state} />
      <div class="title" id="content" tabIndex={-1}>
        <h2>
          <bdi>{scopeName(data, group.scope)}</bdi>
        </h2>
        <p>
          <Count of={group.size} noun="review" />
          {rated(group.stars)}
          {summary?.product && !summary.name.includes(summary.product) && ` · ${summary.product}`}
        </p>
      </div>
      {group.size.total ? (
        <>
          <div class="answers">
            <TopPoints
              {...{ group, state }}
              kind="complaint"
              title="Biggest complaints"
              leading={namedAspects(complaints)}
            >
              <AspectLead {...complaints} />
            </TopPoints>
            <TopPoints
              {...{ group, state }}
              kind="praise"
              title="What is praised"
              leading={namedAspects(praise)}
            >
              <AspectLead {...praise} />
            </TopPoints>
            <Changes group={group} state={state} />
            <TopPoints {...{ group, state }} kind="request" title="What is asked for">
              <RequestLead group={group} />
            </TopPoints>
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
