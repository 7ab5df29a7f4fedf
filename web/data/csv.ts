/** A list of reviews as a file for a spreadsheet. */
import { type Dataset, productName } from "./dataset";
import type { Subject } from "./query";
import type { Review } from "./review";
import { conditions } from "./tags";

const COLUMNS = "file,row,product,name,stars,month,text,marked,date,id".split(",");

export function reviewsCsv(data: Dataset, reviews: Review[], subject: Subject): Blob {
  const wanted = new Set(conditions(data, subject).flat());
  const header = [...COLUMNS];
  for (let column of data.head.kept) {
    while (header.includes(column)) column += " (input)";
    header.push(column);
  }
  const rows = reviews.map((review) => {
    const { file, row, product, stars, month, date, id, kept } = review;
    const text = data.texts.of(review);
    const marked = (wanted.size ? data.texts.clauses(review) : [])
      .filter(({ tags }) => tags.some((tag) => wanted.has(tag)))
      .map((clause) => clause.text);
    const name = product && productName(data, product);
    const rating = stars && Number(stars.toPrecision(3));
    return [file, row, product, name, rating, month, text, marked.join(" | "), date, id, ...kept];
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
