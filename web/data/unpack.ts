/** The lines of JSON in each data element of a kind. The elements then leave the document. */
export function unpack(kind: "summaries" | "facts" | "texts"): Promise<string[][]> {
  return Promise.all([...document.querySelectorAll(`script.${kind}`)].map(lines));
}

async function lines(element: Element): Promise<string[]> {
  const bytes = fromBase64(element.textContent ?? "");
  element.remove();
  const stream = new Response(bytes).body!.pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).text()).split("\n").slice(0, -1);
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
