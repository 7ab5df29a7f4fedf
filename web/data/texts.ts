/** The reviews' words, which are most of the file and are unpacked after the first screen. */
import type { PackedClause } from "./format";
import type { Review } from "./review";
import { fold, searchTerms } from "./search";
import { unpack } from "./unpack";

/** `start` and `end` index the text as JavaScript does. */
export interface Clause {
  start: number;
  end: number;
  /** With each run of white space as one space, as a codebook holds it. */
  text: string;
  merits: number[];
  tags: string[];
}

export class Texts {
  private readonly texts: string[] = [];
  private readonly folded: string[] = [];
  private readonly packedClauses: string[] = [];
  private lastSearch = { query: "", found: [] as boolean[] };

  async load(): Promise<void> {
    for await (const lines of unpack("texts")) {
      const reviews = lines.length / 2;
      for (let i = 0; i < reviews; i++) {
        const text: string = JSON.parse(lines[i]!);
        this.texts.push(text);
        this.folded.push(fold(text));
        this.packedClauses.push(lines[reviews + i]!);
      }
    }
  }

  of(review: Review): string {
    return this.texts[review.index]!;
  }

  /** For each review, whether it has all the terms of a query. */
  search(query: string): boolean[] {
    if (query !== this.lastSearch.query) {
      const terms = searchTerms(query);
      const found = this.folded.map((text) => terms.every((term) => text.search(term) >= 0));
      this.lastSearch = { query, found };
    }
    return this.lastSearch.found;
  }

  clauses(review: Review): Clause[] {
    const text = this.of(review);
    const packed: PackedClause[] = JSON.parse(this.packedClauses[review.index] ?? "[]");
    let at = 0;
    const advance = (codePoints: number) => {
      for (let n = 0; n < codePoints; n++) at += text.codePointAt(at)! > 0xffff ? 2 : 1;
      for (let n = 0; n > codePoints; n--) at -= text.codePointAt(at - 2)! > 0xffff ? 2 : 1;
      return at;
    };
    return packed.map(([gap, length, merits, ...tags]) => {
      const [start, end] = [advance(gap), advance(length)];
      const words = text.slice(start, end).trim().split(/\s+/);
      return { start, end, text: words.join(" "), merits, tags };
    });
  }
}
