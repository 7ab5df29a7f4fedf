import { render } from "preact";
import { parse, viewOf } from "./address";
import { App } from "./App";
import { loadDataset } from "./data/dataset";
import { Texts } from "./data/texts";
import { startNavigation } from "./navigation";

async function main(root: HTMLElement): Promise<void> {
  const data = await loadDataset();
  const method = document.querySelector<HTMLElement>("#method")!;
  method.remove();
  method.hidden = false;

  let texts: Texts | undefined;
  let loading: Promise<Texts> | undefined;
  const loadTexts = async () => (texts = await (loading ??= Texts.load()));
  const draw = () =>
    render(<App data={data} state={parse(location.hash)} texts={texts} method={method} />, root);

  root.replaceChildren();
  await startNavigation(async (state) => {
    draw();
    if (viewOf(state) === "reviews" && !texts) await loadTexts().then(draw);
  });
  requestAnimationFrame(() => setTimeout(loadTexts)); // once the first screen is painted
}

const root = document.querySelector<HTMLElement>("#page")!;
main(root).catch((error) => {
  root.textContent = `This report cannot be shown. The file may be damaged, or the browser older than 2023. (${error})`;
});
