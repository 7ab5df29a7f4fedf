/** Products by aspects. */
import { href } from "../../address";
import { Count } from "../../controls/Count";
import { Search, Select } from "../../controls/fields";
import { FilterBar, type ViewProps } from "../../controls/FilterBar";
import { pageOf, Pager } from "../../controls/Pager";
import { Table } from "../../controls/Table";
import { groupBy, productName, specificAspects } from "../../data/dataset";
import { scopeOf, select } from "../../data/filters";
import { aspectTallies, Group } from "../../data/group";
import { fold } from "../../data/search";
import { change, changeByTyping } from "../../navigation";
import { counted, subjectName } from "../../wording";
import { ordered, orderOptions } from "./order";

export function Products({ data, state }: ViewProps) {
  const options = orderOptions(data);
  const [order, orderName] = options.find(([each]) => each === state.order) ?? options[0]!;
  const groups = ordered(data, matching({ data, state }), order);
  const page = pageOf(groups, state);
  const base = { ...state, page: undefined };
  const heading = (name: string, orders: (string | undefined)[]) => {
    const place = orders.indexOf(order);
    const rising = order === "name" || order === "lowest";
    const sign = order?.includes(":") ? (order.startsWith("positive") ? "+" : "−") : "";
    return (
      <th scope="col" aria-sort={place < 0 ? undefined : rising ? "ascending" : "descending"}>
        <a data-stay href={href({ ...base, order: orders[(place + 1) % orders.length] })}>
          {name}
          {place >= 0 && <span aria-hidden="true">{`\u00a0${sign}${rising ? "▲" : "▼"}`}</span>}
        </a>
      </th>
    );
  };
  return (
    <>
      <FilterBar data={data} state={state} withProduct={false} />
      <section class="card wide" id="content" tabIndex={-1}>
        <div class="toolbar">
          <div class="title">
            <h2>Products</h2>
            <p role="status">
              {counted(groups.length, "product")}
              {state.find && ` matching “${state.find}”`}. Order: {orderName}.
            </p>
          </div>
          <Search
            label="Find a product"
            hint="Name or id"
            value={state.find}
            onChange={(find) => changeByTyping({ ...base, find })}
          />
          <Select
            label="Order by"
            value={order}
            options={options}
            onChange={(order) => change({ ...base, order })}
          />
        </div>
        <Table name="matrix" label="Products by aspect">
          <thead>
            <tr>
              {heading("Product", ["name"])}
              {heading("Reviews", [undefined])}
              {data.head.stars !== null && heading("Stars", ["lowest", "highest"])}
              {specificAspects(data).map((a) => heading(a, [`negative:${a}`, `positive:${a}`]))}
            </tr>
          </thead>
          <tbody>
            {page.items.map((group) => (
              <Row key={group.scope.product} group={group} />
            ))}
          </tbody>
        </Table>
        <Pager page={page} state={state} />
        <p class="note">
          Reviews that <b class="praise">+ praise</b> and <b class="complaint">− complain</b>.
          Colour shows which side is larger. <span class="thin">Hatched</span> is thin evidence,
          which is ordered last; · is not mentioned. Arrow keys move through the table.
        </p>
      </section>
    </>
  );
}

function matching({ data, state }: ViewProps): Group[] {
  const scope = scopeOf(data, state);
  const byProduct = groupBy(data.reviews, ({ product }) => product);
  const parts = fold(state.find ?? "").split(/[ ",]+/); // of words too, since ids are searched
  return [...data.products]
    .filter(([key, { name }]) => parts.every((part) => fold(`${name} ${key}`).includes(part)))
    .map(([product]) => {
      const within = { product, ...scope };
      return new Group(data, within, select(data, within, byProduct.get(product) ?? []));
    })
    .filter((group) => group.size.total);
}

function Row({ group }: { group: Group }) {
  const { data, scope } = group;
  return (
    <tr>
      <th scope="row">
        <a href={href({ view: "overview", ...scope })} dir="auto">
          {productName(data, scope.product!)}
        </a>
      </th>
      <td>
        <Count of={group.size} />
      </td>
      {data.head.stars !== null && <td>{group.stars?.toFixed(1)}</td>}
      {specificAspects(data).map((aspect) => (
        <Cell group={group} aspect={aspect} />
      ))}
    </tr>
  );
}

function Cell({ group, aspect }: { group: Group; aspect: string }) {
  const { praise, complaints, mentions, judged, thin } = aspectTallies(group, aspect);
  if (!mentions.total) return <td>·</td>;
  if (!judged) {
    return (
      <td>
        <Count of={mentions} /> neutral
      </td>
    );
  }
  const lean = Math.round(2 + (2.49 * (praise.total - complaints.total)) / judged); // 0 to 4
  return (
    <td class={thin ? "thin" : `lean${lean}`}>
      <span class="praise">
        <Count of={praise} sign="+" label={subjectName(group.data, praise.filters)} />
      </span>{" "}
      <span class="complaint">
        <Count of={complaints} sign="−" label={subjectName(group.data, complaints.filters)} />
      </span>
    </td>
  );
}
