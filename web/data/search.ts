/** Finding words, whatever their case, accents or style of apostrophe. */

export function fold(text: string): string {
  return text.toLowerCase().replace(/[^ -~]+/g, foldRun);
}

function foldRun(run: string): string {
  return run
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/ς/g, "σ")
    .replace(/\s/g, " ");
}

/** Each word is a term, and so is a phrase in quotation marks. */
export function searchTerms(query = ""): string[] {
  const found = [...fold(query).matchAll(/"([^"]*)"?|[^ "]+/g)];
  return found.map(([word, phrase]) => (phrase ?? word).trim()).filter(Boolean);
}

/** Where the terms stand in a text that has not been folded. */
export function occurrences(text: string, terms: string[]): [start: number, end: number][] {
  if (!terms.length) return [];
  const origins: number[] = [];
  let folded = "";
  let at = 0;
  for (const character of text) {
    folded += fold(character);
    while (origins.length < folded.length) origins.push(at);
    at += character.length;
  }
  const found: [number, number][] = [];
  for (const term of terms) {
    for (let i = folded.indexOf(term); i >= 0; i = folded.indexOf(term, i + term.length)) {
      found.push([origins[i]!, origins[i + term.length] ?? text.length]);
    }
  }
  return found;
}
