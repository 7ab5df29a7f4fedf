import type { Dataset } from "../data/dataset";
import type { Subject } from "../data/query";
import { subjectName } from "../wording";

/** A subject's name, with a mark on a point that the given codebook lacked. */
export function SubjectName({ data, subject }: { data: Dataset; subject: Subject }) {
  return (
    <>
      <bdi>{subjectName(data, subject)}</bdi>
      {data.points.get(subject.point ?? "")?.new && (
        <>
          {" "}
          <small class="tag new">new</small>
        </>
      )}
    </>
  );
}
