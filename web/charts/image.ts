/** A plot as a file that stands alone: with its title and notes, and without the style sheet. */

const SVG = "http://www.w3.org/2000/svg";
const [WIDTH, PADDING] = [800, 16];
const PIXEL_RATIO = 2; // of a PNG, to stay sharp on a slide

export interface Picture {
  title: string;
  notes: string[];
  draw: (width: number) => Element;
}

export function svgFile({ title, notes, draw }: Picture): Blob {
  const plot = draw(WIDTH - 2 * PADDING);
  for (const link of plot.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  plot.querySelector("style")?.remove();

  let y = PADDING;
  const lines = (text: string, size: number, look: Record<string, string>) =>
    wrapped(text, Math.floor((1.6 * WIDTH) / size)).map((line) => {
      y += 1.4 * size;
      return element("text", { x: PADDING, y, "font-size": size, ...look }, line);
    });
  const heading = [
    ...lines(title, 17, { "font-weight": "bold" }),
    ...notes.flatMap((note) => lines(note, 12, { fill: "var(--soft)" })),
  ];
  const height = Math.ceil(y + Number(plot.getAttribute("height")) + 2 * PADDING);
  const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 12 };
  const place = { transform: `translate(${PADDING},${y + PADDING})`, "text-anchor": "middle" };
  const image = element(
    "svg",
    { width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}`, fill: "var(--ink)", ...font },
    element("rect", { width: WIDTH, height, fill: "var(--paper)" }),
    ...heading,
    element("g", place, ...plot.children),
  );
  resolveColours(image);
  // XML cannot hold most control characters, even escaped.
  const text = new XMLSerializer().serializeToString(image).replace(/[\0-\x1f\ufffe\uffff]/g, " ");
  return new Blob([text], { type: "image/svg+xml" });
}

export async function pngFile(picture: Picture): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgFile(picture));
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [PIXEL_RATIO * image.width, PIXEL_RATIO * image.height];
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob((png) => resolve(png!)));
}

/** Office programs know no CSS variables. Slides are mostly light, whatever the screen is. */
function resolveColours(image: Element): void {
  const light = document.body.appendChild(document.createElement("div"));
  light.className = "light";
  const palette = getComputedStyle(light);
  for (const part of [image, ...image.querySelectorAll("*")]) {
    for (const name of ["fill", "stroke"]) {
      const value = part.getAttribute(name)?.replace("currentColor", "var(--ink)");
      if (value?.startsWith("var(")) {
        part.setAttribute(name, palette.getPropertyValue(value.slice("var(".length, -1)).trim());
      }
    }
  }
  light.remove();
}

function wrapped(text: string, letters: number): string[] {
  return text.match(new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S{${letters}}`, "gu")) ?? [];
}

function element(name: string, attributes: object, ...children: (Node | string)[]): Element {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}
