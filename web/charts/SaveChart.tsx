import { download } from "../download";
import { type Picture, pngFile, svgFile } from "./image";

const LONGEST_NAME = 60;

export function SaveChart(picture: Picture) {
  const words = picture.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
  const name = words.join("-").slice(0, LONGEST_NAME);
  const button = (format: string, make: (picture: Picture) => Blob | Promise<Blob>) => (
    <button
      class="quiet"
      aria-label={`Save as ${format}: ${picture.title}`}
      onClick={async () => download(await make(picture), `${name}.${format.toLowerCase()}`)}
    >
      {format}
    </button>
  );
  return (
    <p class="save">
      Save as {button("SVG", svgFile)} {button("PNG", pngFile)}
    </p>
  );
}
