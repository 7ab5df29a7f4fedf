import { render } from "preact";
import { viewOf } from "./address";
import { App } from "./App";
import { corrections, openCorrections } from "./correcting/store";
import { loadDataset } from "./data/dataset";
import { shownPoints } from "./data/points";
import { redraw, startNavigation } from "./navigation";

async function main(root: HTMLElement): Promise<void> {
  const run = await loadDataset();
  const method = document.querySelector<HTMLElement>("#method")!;
  method.remove();
  method.hidden = false;
  openCorrections(run);

  let loading: Promise<void> | undefined;
  const loadTexts = () => (loading ??= run.texts.load());
  await startNavigation(async (state) => {
    // The overview opens at once, and gets its quotes when the texts are unpacked.
    if (loading || viewOf(state) !== "overview" || state.q) await loadTexts();
    const { entries } = corrections();
    const data = { ...run, entries, points: shownPoints(run.head, entries) };
    root.querySelector("#opening")?.remove();
    render(<App data={data} state={state} method={method} />, root);
  });
  if (!loading) requestAnimationFrame(() => setTimeout(() => loadTexts().then(redraw)));
}

const root = document.querySelector<HTMLElement>("#page")!;
main(root).catch((error) => {
  root.textContent = `This report cannot be shown. The file may be damaged, or the browser older than 2023. (${error})`;
});
