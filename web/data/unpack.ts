type Kind = "summaries" | "facts" | "texts";

/** The lines of JSON in each data element of a kind, in turn, so that the page stays responsive. */
export async function* unpack(kind: Kind): AsyncGenerator<string[]> {
  for (const element of document.querySelectorAll(`script.${kind}`)) {
    const bytes = fromBase64(element.textContent ?? "");
    element.remove();
    const stream = new Response(bytes).body!.pipeThrough(new DecompressionStream("deflate"));
    yield (await new Response(stream).text()).split("\n").slice(0, -1);
    if (kind === "texts" && !document.hidden) await new Promise((resolve) => setTimeout(resolve));
  }
}

export async function unpackValues(kind: Kind): Promise<unknown[]> {
  const values: unknown[] = [];
  for await (const lines of unpack(kind)) for (const line of lines) values.push(JSON.parse(line));
  return values;
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
