# The points that a column gets for a role from the meanings in its name (see words.yml): those of
# its best `kind`, and of each `extra`. Any meaning under `never` rules it out.
text:  # where the name says "text", "description" or nothing
  kind: &text {review: 7, text: 7, feedback: 5.5, comment: 5.5, description: 2, answer: 1}
  extra: {<<: &facts {statistic: -6, detail: -6, label: -6, link: -6, id: -6, date: -6, contact: -6,
    site: -6, note: -3, copy: -3, translation: -3}, person: -3}
  never: [vendor, staff, title, name, product, item, thing]
review:  # where it says "review", "feedback" or "comment", which "product_review" still is
  kind: *text
  extra: {<<: *facts, person: -3, text: 1, answer: -6, unknown: -1.5}
  never: [vendor, staff, title, name]
side:
  never: [vendor, staff, note, statistic, detail, id, rating, name, copy]
rating:
  never: [statistic, detail, id, vendor, staff, liked, disliked, scale, date, title]
date:
  extra: {review: 2, feedback: 2, posted: 1, date: 1, event: -2, answer: -1}
  never: [collected, vendor, staff, id]
product:
  kind: {product: 11, item: 10, thing: 6, barcode: 6}
  extra: {id: 1, name: -2, title: -2, barcode: -1, parent: -3, answer: -5, unknown: -8}
  never: [person, vendor, staff, statistic, detail, rating, overall, date, site, label, feedback,
    comment, text, description, liked, disliked]
