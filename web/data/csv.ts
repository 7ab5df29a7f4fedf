/** A list of reviews as a file for a spreadsheet. */
import { type Dataset, productName, type Review } from "./dataset";
import type { Subject } from "./filters";
import { conditions } from "./tags";
import type { Texts } from "./texts";

const COLUMNS = ["file", "row", "product", "name", "stars", "month", "text", "marked"];

export function reviewsCsv(data: Dataset, texts: Texts, reviews: Review[], subject: Subject): Blob {
  const wanted = new Set(conditions(data, subject).flat());
  const header = [...COLUMNS];
  for (let column of data.columns) {
    while (header.includes(column)) column += " (input)";
    header.push(column);
  }
  const rows = reviews.map((review) => {
    const { file, row, product, stars, month, segments } = review;
    const text = texts.of(review);
    const marked = (wanted.size ? texts.clauses(review) : [])
      .filter(({ tags }) => tags.some((tag) => wanted.has(tag)))
      .map(({ start, end }) => text.slice(start, end));
    const name = product && productName(data, product);
    const rating = stars && Number(stars.toPrecision(3));
    return [file, row, product, name, rating, month, text, marked.join(" | "), ...segments];
  });
  const lines = [header, ...rows].map((cells) => cells.map(cell).join(",") + "\r\n");
  // Excel reads a CSV file as UTF-8 only after a byte order mark.
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}

/** As in opinions.csv, an apostrophe keeps a spreadsheet from taking text for a formula. */
function cell(value: string | number | null): string {
  if (typeof value !== "string") return String(value ?? "");
  const guard = /^[\s\p{Cc}]*[=+\-@＝＋－＠]/u.test(value) ? "'" : "";
  return value && `"${guard}${value.replaceAll('"', '""')}"`;
}
