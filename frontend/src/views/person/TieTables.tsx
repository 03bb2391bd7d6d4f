import type { Shapes } from "../../api/client";
import { Link } from "../../parts/Link";
import { More } from "../../parts/More";
import { evidenceAt, type Place, personAt } from "../../place";
import { useSetting } from "../../setting";
import { mu, Tags } from "../../tables/columns";
import { Rows } from "../../tables/Rows";
import type { Column } from "../../tables/table";
import { ends, rowsOf, SIDES, type Side, TITLES, type Ties, TONES } from "./useTies";

interface Props {
  ties: Ties;
  onMore: (side: Side, limit: number) => void;
  /** Where a name leads, if not to its page. */
  leading?: (id: string) => Place;
}

export function TieTables({ ties, onMore, leading }: Props) {
  const { place } = useSetting();
  const { node, topic } = ties.influencers;
  const columns = (side: Side): Column<Shapes["Neighbour"]>[] => [
    {
      title: TITLES[side],
      value: ({ name }) => name,
      cell: (row) => (
        <>
          <Link to={leading?.(row.id) ?? personAt(place, row.id)}>{row.name}</Link>{" "}
          <Tags {...row} />
        </>
      ),
    },
    mu(
      "μ",
      (row) => row.mu,
      (row) => evidenceAt(place, ...ends(side, node.id, row.id), topic?.id),
    ),
  ];
  return (
    <div class="ties">
      {SIDES.map((side) => {
        const [rows, { total, explanation }] = [rowsOf(ties, side), ties[side]];
        return (
          <div key={side} class={TONES[side]}>
            <Rows table={{ rows, columns: columns(side) }} title={TITLES[side]} />
            {explanation && <p class="quiet more">{explanation}</p>}
            <More shown={rows.length} total={total} onMore={(limit) => onMore(side, limit)} />
          </div>
        );
      })}
    </div>
  );
}
