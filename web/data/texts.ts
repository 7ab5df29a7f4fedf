/** The reviews' words, which are most of the file and are unpacked after the first screen. */
import type { Review } from "./dataset";
import type { PackedClause } from "./format";
import { fold } from "./search";
import { unpack } from "./unpack";

/** `start` and `end` index the text as JavaScript does. */
export interface Clause {
  start: number;
  end: number;
  tags: string[];
}

export class Texts {
  private readonly texts: string[] = [];
  private readonly folded: string[] = [];
  private readonly packedClauses: string[] = [];

  static async load(): Promise<Texts> {
    const loaded = new Texts();
    for await (const lines of unpack("texts")) {
      const reviews = lines.length / 2;
      for (let i = 0; i < reviews; i++) {
        const text: string = JSON.parse(lines[i]!);
        loaded.texts.push(text);
        loaded.folded.push(fold(text));
        loaded.packedClauses.push(lines[reviews + i]!);
      }
    }
    return loaded;
  }

  of(review: Review): string {
    return this.texts[review.index]!;
  }

  contains(review: Review, terms: string[]): boolean {
    const text = this.folded[review.index]!;
    return terms.every((term) => text.includes(term));
  }

  clauses(review: Review): Clause[] {
    const text = this.of(review);
    const packed: PackedClause[] = JSON.parse(this.packedClauses[review.index]!);
    let at = 0;
    const advance = (codePoints: number) => {
      for (let n = 0; n < codePoints; n++) at += text.codePointAt(at)! > 0xffff ? 2 : 1;
      for (let n = 0; n > codePoints; n--) at -= text.codePointAt(at - 2)! > 0xffff ? 2 : 1;
      return at;
    };
    return packed.map(([gap, length, ...tags]) => {
      return { start: advance(gap), end: advance(length), tags };
    });
  }
}
