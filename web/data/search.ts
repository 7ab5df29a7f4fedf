/** Finding whole words, whatever their case, their accents and the punctuation around them. */

// These scripts put no spaces between words, so each of their characters is a token.
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])`;
const TOKEN = new RegExp(String.raw`(${LETTER}+)(\*)?|[\p{L}\p{M}\p{S}%#@]`, "gu");
const BETWEEN = String.raw`[^\p{L}\p{N}]*?`;

export function fold(text: string): string {
  return text.toLowerCase().replace(/[^ -~]+/g, foldRun);
}

function foldRun(run: string): string {
  return run
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\ufe0f]/g, "") // accents, and the style of an emoji
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/ς/g, "σ")
    .replace(/\s/g, " ");
}

/** Patterns for folded text: one for each word, and for each phrase in quotation marks. */
export function searchTerms(query = ""): RegExp[] {
  // A comma parts words, but not the digits of "1,000".
  const typed = fold(query).match(/"[^"]*"?|(?:[^ ",;]|(?<=\d),(?=\d))+/g) ?? [];
  return typed
    .map((term) => [...term.matchAll(TOKEN)].map(tokenPattern).join(BETWEEN))
    .filter(Boolean)
    .map((pattern) => new RegExp(pattern, "gu"));
}

/** A word may end in *, for any ending. */
function tokenPattern([token, word, anyEnding]: RegExpExecArray): string {
  if (word === undefined) return `\\u{${token.codePointAt(0)!.toString(16)}}`;
  // Looking behind only once the word is found lets the browser skip through the text.
  return `${word}(?<!${LETTER}${word})${anyEnding ? `${LETTER}*` : `(?!${LETTER})`}`;
}

/** Where the terms stand in a text that has not been folded. */
export function occurrences(text: string, terms: RegExp[]): [start: number, end: number][] {
  if (!terms.length) return [];
  const origins: number[] = [];
  let folded = "";
  let at = 0;
  for (const character of text) {
    folded += fold(character);
    while (origins.length < folded.length) origins.push(at);
    at += character.length;
  }
  return terms
    .flatMap((term) => [...folded.matchAll(term)])
    .map(({ 0: found, index }): [number, number] => {
      return [origins[index]!, origins[index + found.length] ?? text.length];
    })
    .sort((a, b) => a[0] - b[0]);
}
