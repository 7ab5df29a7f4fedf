import { type Dataset, productName } from "../data/dataset";
import type { Scope } from "../data/query";
import { dateName, RATINGS } from "../wording";
import { type Option, Select } from "./fields";

const MOST_LISTED = 1000; // products: a longer menu is slow, and their table finds the others

interface Props {
  data: Dataset;
  scope: Scope;
  onChange: (changed: Scope) => void;
  withProduct?: boolean;
}

/** A menu for each way of narrowing the reviews that the export supports. */
export function ScopeFields({ data, scope, onChange, withProduct = true }: Props) {
  const menu = (key: keyof Scope, label: string, any: string, options: Option[]) => (
    <Select
      key={key}
      label={label}
      value={scope[key]}
      options={[[undefined, any], ...options]}
      onChange={(value) => onChange({ [key]: value })}
    />
  );
  const months = (chosen?: string) =>
    [...new Set(data.months.concat(chosen ?? []))].sort().map((m): Option => [m, dateName(m)]);
  const values = (column: string) =>
    data.head.segments
      .filter((segment) => segment.column === column)
      .map(({ value }): Option => [value, value || "(empty)"]);
  return (
    <>
      {withProduct &&
        data.products.size > 1 &&
        menu("product", "Product", "All products", productOptions(data, scope.product))}
      {data.head.stars !== null && menu("stars", "Stars", "Any", [...RATINGS])}
      {data.months.length > 0 && menu("from", "From", "The start", months(scope.from))}
      {data.months.length > 0 && menu("to", "To", "The end", months(scope.to))}
      {data.head.by.map((column) => menu(`by.${column}`, column, "Any", values(column)))}
    </>
  );
}

function productOptions(data: Dataset, chosen?: string): Option[] {
  const keys = new Set([...data.products.keys()].slice(0, MOST_LISTED).concat(chosen ?? []));
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...keys]
    .map((key): Option => [key, productName(data, key)])
    .sort((a, b) => compare(a[1], b[1]));
}
