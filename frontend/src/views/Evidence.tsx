import type { Shapes } from "../api/client";
import { api } from "../api/routes";
import { useAnswer } from "../api/useAnswer";
import { counted, figure, percent, span, strength } from "../format";
import { Bar } from "../parts/Bar";
import { Dialog } from "../parts/Dialog";
import { Figure } from "../parts/Figure";
import { Link } from "../parts/Link";
import { Awaited, Caution } from "../parts/Notice";
import { evidenceAt, go, personAt } from "../place";
import { useSetting } from "../setting";
import type { Column } from "../tables/table";

/** What one influence rests on. It opens over any view. */
export function Evidence({ influencer, follower }: { influencer: string; follower: string }) {
  const { network, place } = useSetting();
  const topic = place.on === "all" ? undefined : place.on?.toString();
  const years = topic && (place.during ?? place.years);
  const asked = useAnswer(
    api.evidence(network.name, { influencer, follower, topic, years, limit: 50 }),
  );
  const shut = { influencer: undefined, follower: undefined, on: undefined, during: undefined };
  const found = asked.answer;
  return (
    <Dialog title="Evidence" class="drawer" onClose={() => go({ ...place, ...shut })}>
      {found ? (
        <>
          <Verdict found={found} />
          <Figure
            title={`Papers that link ${found.influencer.name} and ${found.follower.name}`}
            head={<h3>{found.total_papers ? heading(found, network.graph) : "Data"}</h3>}
            class="bare"
            table={found.papers.length ? { rows: found.papers, columns: PAPERS } : undefined}
            source={{
              questions: [asked.question],
              query: "evidence",
              parameters: { influencer: found.influencer.id, follower: found.follower.id },
              instead: "this pair's μ on each topic, over all years and without the papers",
            }}
          />
        </>
      ) : (
        <Awaited asked={asked} />
      )}
    </Dialog>
  );
}

function heading({ papers, total_papers }: Shapes["Evidence"], graph: string): string {
  const all = counted(total_papers, graph === "coauthor" ? "joint paper" : "citing paper");
  return papers.length < total_papers ? `${papers.length} of ${all}` : all;
}

function Verdict({ found }: { found: Shapes["Evidence"] }) {
  const { place } = useSetting();
  const { influencer, follower, topic, mu, reverse_mu, own_mu, weight } = found;
  const party = (node: Shapes["Described"], importance: number | null) => (
    <div class="party">
      <Link to={personAt({ ...place, topic: topic?.id }, node.id)}>{node.name}</Link>
      <p class="quiet">
        {[
          node.papers !== null && counted(node.papers, "paper"),
          importance !== null && `importance ${figure(importance)}`,
        ]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </div>
  );
  const reverse = evidenceAt(place, follower.id, influencer.id, topic?.id);
  return (
    <>
      <div class="verdict">
        {party(influencer, found.influencer_importance)}
        <p class="link">
          <strong>{mu === null ? "No influence" : `μ ${strength(mu)}`}</strong>
          <span class="quiet">
            {topic ? `on ${topic.label}` : "over all topics"}
            {found.years && `, ${span(found.years)}`}
          </span>
        </p>
        {party(follower, found.follower_importance)}
      </div>
      {found.explanation && <Caution text={found.explanation} />}

      <dl class="facts">
        <div>
          <dt>The other way</dt>
          <dd>
            {reverse_mu === null ? (
              "–"
            ) : (
              <Link class="inline" to={reverse}>
                μ {strength(reverse_mu)}
              </Link>
            )}
          </dd>
        </div>
        <div>
          <dt>Follower's own μ</dt>
          <dd>{own_mu === null ? "–" : strength(own_mu)}</dd>
        </div>
        <div>
          <dt>Link's weight</dt>
          <dd>{weight === null ? "–" : figure(weight)}</dd>
        </div>
      </dl>
      {found.topics.length > 1 && (
        <section aria-label="By topic">
          <h3>By topic</h3>
          <ul class="shares">
            {found.topics.map(({ id, label, mu }) => (
              <li key={id}>
                <Link to={{ ...place, on: id }} current={id === topic?.id}>
                  {label}
                  <Bar fraction={mu} text={strength(mu)} />
                </Link>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

const PAPERS: Column<Shapes["Cause"]>[] = [
  { title: "Id", value: ({ id }) => id, only: "file" },
  { title: "Year", value: ({ year }) => year, class: "rank" },
  {
    title: "Title",
    value: ({ title }) => title,
    cell: ({ id, title, cites }) => (
      <>
        {title ?? id}
        {cites.map((cited) => (
          <p key={cited.id} class="quiet">
            cites {cited.title ?? cited.id} {cited.year && `(${cited.year})`}
          </p>
        ))}
      </>
    ),
  },
  { title: "Cites", value: ({ cites }) => cites.map(({ id }) => id).join("; "), only: "file" },
  {
    title: "On topic",
    value: ({ share }) => share,
    cell: ({ share }) => (share === null ? "–" : percent(share)),
    class: "number",
  },
];
