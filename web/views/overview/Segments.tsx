import { Count } from "../../controls/Count";
import type { ViewProps } from "../../controls/FilterBar";
import { ShowAll } from "../../controls/ShowAll";
import { SubjectName } from "../../controls/SubjectName";
import { stillHolds } from "../../data/dataset";
import { subjectOf } from "../../data/filters";
import { tally } from "../../data/group";
import { percent, segmentName } from "../../wording";

const SHOWN = 6;

/** What a value of a --by column says more than the other reviews: each one's strongest first. */
export function Segments({ data, state }: ViewProps) {
  if (!data.head.by.length) return null;
  const all = data.head.segments
    .flatMap((segment) =>
      segment.differences
        .filter(
          (difference) => difference.share > difference.others && stillHolds(data, difference),
        )
        .map((difference, place) => ({ segment, difference, place })),
    )
    .sort((a, b) => a.place - b.place);
  const more = all.length - SHOWN;
  const notes = data.head.notes.filter(({ on }) => on === "segments");
  return (
    <section class="card">
      <h3>Who says it more</h3>
      {!all.length && !notes.length && (
        <p>No segment says anything more often than chance explains.</p>
      )}
      <ul class="sentences">
        {(state.all === "segments" ? all : all.slice(0, SHOWN)).map(({ segment, difference }) => {
          const subject = subjectOf(difference);
          const said = tally(data, { [`by.${segment.column}`]: segment.value, ...subject });
          return (
            <li>
              <b>
                <bdi>{segmentName(segment.column, segment.value)}</bdi>
              </b>
              . <SubjectName data={data} subject={subject} />: {percent(difference.share)} (
              <Count of={said} noun="review" />
              {data.sampled && " here"}), against {percent(difference.others)} of the others.
            </li>
          );
        })}
      </ul>
      {more > 0 && <ShowAll state={state} list="segments" more={`Show ${more} more`} />}
      {notes.map(({ text }) => (
        <p class="note">{text}</p>
      ))}
    </section>
  );
}
