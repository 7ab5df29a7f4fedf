// Search, order and pages. The table and the sections below it always show the same products.
"use strict";
const byId = (id) => document.getElementById(id);
const [search, order, holder] = ["search", "order", "products"].map(byId);
const body = document.querySelector(".matrix tbody");
const pageSize = Number(byId("compare").dataset.pageSize);
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const number = (value) => value.toLocaleString("en");

const sections = [...holder.children];
const products = [...body.rows].map((row, index) => ({
  row,
  section: sections[index],
  name: folded(`${row.cells[0].textContent} ${row.dataset.key ?? ""}`),
}));
let matches = products;
let first = 0;

function built(product) {
  if (product.section.localName === "noscript") {
    const template = document.createElement("template");
    template.innerHTML = product.section.textContent; // markup of this page, already escaped
    product.section = template.content.firstElementChild;
  }
  return product.section;
}

function show() {
  const page = matches.slice(first, first + pageSize);
  for (const { row } of page) row.className = "shown";
  body.replaceChildren(...page.map(({ row }) => row));
  holder.replaceChildren(...page.map(built));
  const query = search.value.trim() && ` matching “${search.value.trim()}”`;
  byId("all").hidden = Boolean(query); // so that what is found stands right under the table
  byId("status").textContent = page.length
    ? `Products ${number(first + 1)}–${number(first + page.length)} of ${number(matches.length)}${query}`
    : `No product${query}`;
  // Not `disabled`, which would drop the keyboard's focus on the last page.
  byId("previous").ariaDisabled = first === 0;
  byId("next").ariaDisabled = first + pageSize >= matches.length;
  byId("previous").hidden = byId("next").hidden = matches.length <= pageSize;
}

// Thin evidence comes after the rest: 1 of 1 says less than 40 of 100.
function rank({ row }, side, column) {
  const cell = row.cells[column + 1];
  const share = Number(cell.dataset[side] ?? 0) / Number(row.dataset.reviews);
  return share && !cell.classList.contains("thin") ? share + 1 : share;
}

function select() {
  const words = folded(search.value).split(/\s+/);
  matches = products.filter(({ name }) => words.every((word) => name.includes(word)));
  if (order.value) {
    const [side, column] = order.value.split(" ");
    const ranks = new Map(matches.map((product) => [product, rank(product, side, Number(column))]));
    matches.sort((a, b) => ranks.get(b) - ranks.get(a));
  }
  first = 0;
  show();
}

function turn(step) {
  if (first + step < 0 || first + step >= matches.length) return;
  first += step;
  show();
}

// "#p7" is the seventh product and "#p7-2" one of its aspects, on whichever page they are.
function reveal(hash) {
  const product = products[/^#p(\d+)(-\d+)?$/.exec(hash)?.[1] - 1];
  if (!product) return;
  if (!matches.includes(product)) {
    search.value = "";
    select();
  }
  first = Math.floor(matches.indexOf(product) / pageSize) * pageSize;
  show();
  const target = byId(hash.slice(1)) ?? product.section;
  if (target.localName === "details") target.open = true;
  target.scrollIntoView();
  target.firstElementChild.focus({ preventScroll: true });
}

search.addEventListener("input", select);
order.addEventListener("change", select);
byId("previous").addEventListener("click", () => turn(-pageSize));
byId("next").addEventListener("click", () => turn(pageSize));
addEventListener("hashchange", () => reveal(location.hash));
body.addEventListener("click", ({ target }) => {
  if (target.closest("a")?.hash === location.hash) reveal(location.hash); // fires no hashchange
});
select();
reveal(location.hash);
