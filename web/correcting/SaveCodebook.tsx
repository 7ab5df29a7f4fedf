import { dump } from "js-yaml";
import { useState } from "preact/hooks";
import { DialogButton } from "../controls/DialogButton";
import type { Dataset } from "../data/dataset";
import { download } from "../download";

const FILE = "codebook.yml";
const FOLDER = "recounted"; // not the default one, which may hold this report or another

/** Downloads the corrected codebook, and shows how to count with it. */
export function SaveCodebook({ data }: { data: Dataset }) {
  const save = () => {
    const codebook = { ...data.head.codebook, points: Object.fromEntries(data.entries) };
    const text = dump(codebook, { lineWidth: -1, noRefs: true });
    download(new Blob([text], { type: "application/yaml" }), FILE);
  };
  return (
    <DialogButton
      name="Save codebook"
      look="primary"
      title="Count with your codebook"
      onOpen={save}
    >
      {() => <Recount command={data.head.command} />}
    </DialogButton>
  );
}

function Recount({ command }: { command: string[] | null }) {
  const [copied, setCopied] = useState(false);
  const windows = navigator.userAgent.includes("Windows");
  const words = command
    ? [...command, "--codebook", FILE, "--output", FOLDER].map(windows ? forPowerShell : forShell)
    : [`spacy_oposum.summarize(reviews, codebook="${FILE}", output="${FOLDER}")`];
  const copy = () => navigator.clipboard.writeText(words.join(" ")).then(() => setCopied(true));
  return (
    <>
      <p>
        Your browser has downloaded <code>{FILE}</code>. Move it, under that name, to the folder in
        which this report was run, and there run this
        {command ? windows && " in PowerShell" : ", with the arguments of the first run"}:
      </p>
      <pre class="command">{words.map((word, i) => [i > 0 && " ", <span>{word}</span>])}</pre>
      {navigator.clipboard && (
        <button type="button" onClick={copy}>
          {copied ? "Copied" : "Copy the command"}
        </button>
      )}
      <p class="note">
        If the export is in another folder, add its path. The new report, in <code>{FOLDER}</code>,
        counts your new points, leaves out the clauses marked wrong, and gives merged points their
        stars at stake and changes. Pass its codebook with next month’s reviews to count the same
        points.
      </p>
    </>
  );
}

function forShell(word: string): string {
  return /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** PowerShell also ends a string at a curly quotation mark, and reads a bare 007 as a number. */
function forPowerShell(word: string): string {
  return /^(--)?[a-z][\w./\\-]*$/i.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}
