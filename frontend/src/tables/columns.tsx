/** Columns that many tables have. */

import { strength } from "../format";
import { Bar } from "../parts/Bar";
import { Link } from "../parts/Link";
import { type Place, personAt } from "../place";
import type { Column } from "./table";

interface Named {
  id: string;
  name: string;
  tied?: boolean;
  sole?: boolean;
  thin?: boolean;
}

export const rank: Column<unknown> = { title: "#", value: (_, index) => index + 1, class: "rank" };

export function Tags({ tied, sole, thin }: Partial<Named>) {
  const tag = (text: string, meaning: string) => (
    <span class="tag" title={meaning}>
      {text}
    </span>
  );
  return (
    <>
      {tied && tag("tie", "The row beside it has the same value")}
      {sole && tag("only candidate", "The follower has no other candidate: thin evidence")}
      {thin && tag("thin", "It rests on one paper, or on none")}
    </>
  );
}

/** A name that leads to its page. A file also gets the id. */
export function named<Row>(title: string, of: (row: Row) => Named, place: Place): Column<Row>[] {
  const cell = (row: Row) => (
    <>
      <Link to={personAt(place, of(row).id)}>{of(row).name}</Link> <Tags {...of(row)} />
    </>
  );
  return [
    { title: `${title} id`, value: (row) => of(row).id, only: "file" },
    { title, value: (row) => of(row).name, cell },
  ];
}

/** A μ that leads to its evidence. */
export function mu<Row>(
  title: string,
  of: (row: Row) => number | undefined,
  evidence: (row: Row) => Place,
): Column<Row> {
  const cell = (row: Row) => {
    const value = of(row);
    return value === undefined ? (
      "–"
    ) : (
      <Link to={evidence(row)} class="why" aria-label={`μ ${strength(value)}: evidence`}>
        <Bar fraction={value} text={strength(value)} />
      </Link>
    );
  };
  return { title, value: of, cell, class: "number" };
}
