import type { Course, Series } from "../../charts/series";
import { Count, CountAndShare } from "../../controls/Count";
import { Table } from "../../controls/Table";
import { periodName, subjectName } from "../../wording";

const COLUMNS = 6; // of shares in one table: more do not fit on paper

/** The charts' figures, in as many tables as they need. */
export function Figures({ course, series }: { course: Course; series: Series[] }) {
  const tables = Math.ceil(series.length / COLUMNS) || 1;
  return Array.from({ length: tables }, (_, n) => (
    <Periods course={course} series={series.slice(n * COLUMNS, (n + 1) * COLUMNS)} />
  ));
}

function Periods({ course: { group, steps, unit }, series }: { course: Course; series: Series[] }) {
  return (
    <Table name="periods" label="Reviews by period">
      <thead>
        <tr>
          <th scope="col">Period</th>
          <th scope="col">Reviews</th>
          {series.map(({ subject }) => (
            <th scope="col">{subjectName(group.data, subject)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {steps
          .filter(({ reviews }) => reviews.length)
          .map(({ first, group, reviews }) => (
            <tr>
              <th scope="row">{periodName(first, unit)}</th>
              <td>
                <Count of={group.size} />
              </td>
              {series.map(({ kind, subject }) => (
                <td class={kind}>
                  <CountAndShare of={group.count(subject)} among={reviews.length} />
                </td>
              ))}
            </tr>
          ))}
      </tbody>
    </Table>
  );
}
