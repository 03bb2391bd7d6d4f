import type { Shapes } from "../../api/client";
import { strength } from "../../format";
import { Bar } from "../../parts/Bar";
import { Link } from "../../parts/Link";
import { personAt } from "../../place";
import { hasPeople, useSetting } from "../../setting";

/** How far a node is its own representative. For most senior people that beats any influencer. */
export function Independence({ about }: { about: Shapes["Influencers"] }) {
  const { place, network } = useSetting();
  const { own_mu, representative, node } = about;
  if (own_mu === null) return null;
  return (
    <div class="independence">
      <h3>Own μ</h3>
      <Bar fraction={own_mu} text={strength(own_mu)} />
      <p class="quiet">
        {representative?.id === node.id
          ? `${hasPeople(network) ? "Their" : "Its"} own representative: no influencer is stronger.`
          : representative && (
              <>
                Best represented by{" "}
                <Link class="inline" to={personAt(place, representative.id)}>
                  {representative.name}
                </Link>
                .
              </>
            )}
      </p>
    </div>
  );
}
