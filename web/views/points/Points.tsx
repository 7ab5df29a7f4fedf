/** Every point, with the means to correct it. */
import { href } from "../../address";
import { CountAndShare } from "../../controls/Count";
import type { ViewProps } from "../../controls/FilterBar";
import { Quotation } from "../../controls/Quotation";
import { SubjectName } from "../../controls/SubjectName";
import { PointActions } from "../../correcting/PointActions";
import { SaveCodebook } from "../../correcting/SaveCodebook";
import { correct, corrections, undo } from "../../correcting/store";
import type { Dataset } from "../../data/dataset";
import { Group, type Tally } from "../../data/group";
import { countedAs, isShown, type Point } from "../../data/points";
import { aspectName, KINDS } from "../../wording";

export function Points({ data, state }: ViewProps) {
  const group = new Group(data, {});
  return (
    <>
      <div class="title" id="content" tabIndex={-1}>
        <h2>Points</h2>
        <p>in all reviews</p>
      </div>
      <div class="workbench">
        <div>
          <Corrections data={data} />
          <SetAside data={data} />
        </div>
        <div>
          {!data.points.size && (
            <p class="card">
              There are no points. Make one from{" "}
              <a href={href({ view: "reviews", select: "clauses" })}>the reviews’ clauses</a>.
            </p>
          )}
          {[...KINDS].map(([kind, title]) => {
            const points = group.points(kind);
            return (
              points.length > 0 && (
                <section key={kind} class={`card ${kind}`}>
                  <h3>{title}</h3>
                  <ul class="rows">
                    {points.map((point) => (
                      <Row key={point.id} {...{ group, point }} chosen={point.id === state.point} />
                    ))}
                  </ul>
                </section>
              )
            );
          })}
        </div>
      </div>
    </>
  );
}

interface RowProps {
  group: Group;
  point: Point & { tally: Tally };
  chosen: boolean;
}

function Row({ group, point, chosen }: RowProps) {
  const { data } = group;
  const subject = { point: point.id };
  return (
    <li tabIndex={-1} data-target={chosen || undefined}>
      <div>
        <h4>
          <SubjectName data={data} subject={subject} /> <small>{aspectName(point.aspect)}</small>
        </h4>
        {point.parts.length ? (
          <CountAndShare of={point.tally} among={group.size.total} noun="review" />
        ) : (
          <small>Not counted until you save the codebook and recount.</small>
        )}
        <Quotation group={group} subject={subject} />
      </div>
      <div class="actions">
        <PointActions data={data} point={point} />
        {point.tally.held > 0 && (
          <a class="button" href={href({ view: "reviews", ...subject, select: "clauses" })}>
            Check or split
          </a>
        )}
      </div>
    </li>
  );
}

function Corrections({ data }: { data: Dataset }) {
  const { steps } = corrections();
  return (
    <section class="card">
      <h3>Your corrections</h3>
      <p class="note">
        Renaming, merging and hiding show at once, in this browser. Clauses marked wrong and new
        points count once you save the codebook and run the command that it shows.
      </p>
      <ol class="rows short">
        {steps.map(({ edit, sentence }) => (
          <li>
            <span dir="auto">{sentence}</span>
            <button aria-label={`Undo: ${sentence}`} onClick={() => undo(edit)}>
              Undo
            </button>
          </li>
        ))}
      </ol>
      {!steps.length && <SaveCodebook data={data} />}
    </section>
  );
}

/** The points that were hidden or merged, here or in the codebook that the run was given. */
function SetAside({ data: { entries } }: { data: Dataset }) {
  const aside = [...entries].filter(([, entry]) => !isShown(entry));
  if (!aside.length) return null;
  return (
    <section class="card">
      <h3>Hidden and merged</h3>
      <ul class="rows short">
        {aside.map(([point, { label, hidden }]) => (
          <li key={point}>
            <span>
              <bdi>{label}</bdi>{" "}
              <small>
                {hidden ? "hidden" : `in “${entries.get(countedAs(entries, point))!.label}”`}
              </small>
            </span>
            <button
              aria-label={`Restore ${label}`}
              onClick={() => correct({ action: "restore", point })}
            >
              Restore
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
