import type { Dataset } from "../data/dataset";
import { correct, corrections, undoMark } from "./store";

export function isMarkedWrong(data: Dataset, point: string, clause: string): boolean {
  return Boolean(data.entries.get(point)?.not?.includes(clause));
}

/** Marks one clause as wrong for a point, or takes the mark back. */
export function WrongButton(props: { data: Dataset; point: string; clause: string }) {
  const { data, point, clause } = props;
  const mark = corrections()
    .steps.flatMap(({ edit }) => (edit.action === "exclude" && edit.point === point ? [edit] : []))
    .find((edit) => edit.clauses.includes(clause));
  if (!mark && isMarkedWrong(data, point, clause)) return null; // it went to a new point
  const name = mark ? "Undo" : "Wrong";
  const toggle = () =>
    mark ? undoMark(mark, clause) : correct({ action: "exclude", point, clauses: [clause] });
  return (
    <button
      class="inline"
      title={mark ? "Keep this clause" : "This clause does not make this point"}
      aria-label={`${name}: ${clause}`}
      onClick={toggle}
    >
      {name}
    </button>
  );
}
