import type { Shapes } from "../../api/client";
import { counted } from "../../format";
import { Bar } from "../../parts/Bar";
import { Link } from "../../parts/Link";
import type { Setting } from "../../setting";
import { rank, Tags } from "../../tables/columns";
import type { Column } from "../../tables/table";

type Expert = Shapes["Expert"];

export function expertColumns({ network }: Setting, best?: Expert): Column<Expert>[] {
  const relative = ({ score }: Expert) => score / (best?.score || 1);
  return [
    rank,
    { title: "Id", value: ({ id }) => id, only: "file" },
    {
      title: "Name",
      value: ({ name }) => name,
      cell: (row) => (
        <>
          {network.graph === "citation" ? ( // Its nodes are papers, so a person has no page.
            <strong>{row.name}</strong>
          ) : (
            <Link to={{ network: network.name, node: row.id }}>
              <strong>{row.name}</strong>
            </Link>
          )}{" "}
          <Tags {...row} />
          <p class="quiet">
            {row.matching_papers} of {counted(row.total_papers, "paper")}
          </p>
        </>
      ),
    },
    { title: "Matching papers", value: (row) => row.matching_papers, only: "file" },
    {
      title: "Best papers",
      value: ({ papers }) => papers.map(({ title }) => title).join("; "),
      cell: ({ papers }) => (
        <ul class="papers">
          {papers.map(({ id, title, year }) => (
            <li key={id}>
              {title} <span class="quiet">{year}</span>
            </li>
          ))}
        </ul>
      ),
      class: "wide",
    },
    { title: "Score", value: ({ score }) => score, only: "file" },
    {
      title: "Match",
      value: relative,
      cell: (row) => <Bar fraction={relative(row)} text={(100 * relative(row)).toFixed(0)} />,
      class: "number extra",
      only: "screen",
    },
  ];
}
