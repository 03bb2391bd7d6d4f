import { Icon } from "../../parts/Icon";
import { Link } from "../../parts/Link";
import { Awaited } from "../../parts/Notice";
import { type Place, personAt } from "../../place";
import { useSetting } from "../../setting";
import { Independence } from "../person/Independence";
import { TieTables } from "../person/TieTables";
import { useTies } from "../person/useTies";

interface Props {
  node: string;
  topic: number;
  choosing: (id?: string) => Place;
}

/** The node that is chosen in a topic's graph. */
export function Chosen({ node, topic, choosing }: Props) {
  const { place } = useSetting();
  const ties = useTies(node, topic, 6);
  return (
    <section class="figure side chosen" aria-label="Chosen" aria-busy={ties.loading}>
      <header>
        <Link class="button plain" to={choosing()}>
          <Icon name="left" /> Leaders
        </Link>
        <Link class="button" to={personAt({ ...place, topic }, node)}>
          Open page <Icon name="arrow" />
        </Link>
      </header>
      {ties.answer ? (
        <div class="scrolled">
          <h2>{ties.answer.influencers.node.name}</h2>
          <Independence about={ties.answer.influencers} />
          <TieTables ties={ties.answer} onMore={ties.more} leading={choosing} />
        </div>
      ) : (
        <Awaited asked={ties} />
      )}
    </section>
  );
}
