// Bundles the page's script and styles into the Python package. With --check, only compares them.
import { build } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";

const { outputFiles, metafile } = await build({
  entryPoints: { page: "web/main.tsx", styles: "web/styles/index.css" },
  outdir: "spacy_oposum/report/built",
  bundle: true,
  minify: true,
  target: ["chrome111", "firefox113", "safari16.4"], // the first with all of color-mix and DecompressionStream
  legalComments: "none",
  metafile: true,
  write: false,
});

/** The licence of each package that has code in the bundle. */
function licences() {
  const folders = Object.values(metafile.outputs)
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, input]) => input.bytesInOutput)
    .flatMap(([path]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
  });
  return notices.join("\n\n");
}

const files = [
  ...outputFiles,
  { path: "spacy_oposum/report/built/licences.txt", text: licences() },
];
for (const { path, text } of files) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${relative(".", path)} does not match its sources. Run: make page`);
    process.exitCode = 1;
  }
}
