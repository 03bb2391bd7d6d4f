import type { Failure, Shapes } from "../api/client";
import type { AskedPerson, Side, Ties } from "../api/usePerson";
import { percent, strength } from "../format";
import { Bar } from "../parts/Bar";
import { Link } from "../parts/Link";
import { More } from "../parts/More";
import { Awaited, Notice } from "../parts/Notice";
import type { Place } from "../place";

export function Person({ person, place }: { person: AskedPerson; place: Place }) {
  if (person.failure?.candidates) return <Unknown failure={person.failure} place={place} />;
  if (!person.answer) return <Awaited asked={person} />;
  const { influencers, followers } = person.answer;
  const { node, node_topics, own_mu, representative, reason, explanation } = influencers;
  return (
    <article class="person" aria-busy={person.loading}>
      <h2>{node.name}</h2>
      {node.id !== node.name && <p class="quiet">id {node.id}</p>}
      {own_mu !== null && (
        <p class="own">
          <span>
            Own μ <strong class="figure">{strength(own_mu)}</strong>
          </span>
          <span class="quiet">
            {representative?.id === node.id
              ? "Their own representative: nobody is stronger."
              : representative && `Best represented by ${representative.name}.`}
          </span>
        </p>
      )}
      {reason === "not_in_topic" ? (
        <p class="own">{explanation}</p>
      ) : (
        <>
          <Neighbours
            side="influencers"
            about={influencers}
            rows={influencers.influencers}
            onMore={person.more.influencers}
            place={place}
          />
          <Neighbours
            side="followers"
            about={followers}
            rows={followers.followers}
            onMore={person.more.followers}
            place={place}
          />
        </>
      )}
      {node_topics.length > 0 && <Shares shares={node_topics} place={place} />}
    </article>
  );
}

const TITLES = { influencers: "Influenced by", followers: "Influences" };

function Neighbours(props: {
  side: Side;
  about: Ties[Side];
  rows: Shapes["Neighbour"][];
  onMore: (limit: number) => void;
  place: Place;
}) {
  const { side, about, rows } = props;
  return (
    <section class={side} aria-label={TITLES[side]}>
      <h3 class="eyebrow">
        {TITLES[side]} {rows.length > 0 && <span class="symbol">μ</span>}
      </h3>
      {about.explanation && <p class="quiet">{about.explanation}</p>}
      <ol class="rows">
        {rows.map((row) => (
          <li key={row.id}>
            <Link to={{ ...props.place, node: row.id }}>
              <span class="name">{row.name}</span>
              {row.tied && (
                <span class="mark" title="The row beside it has the same μ">
                  tie
                </span>
              )}
              {row.sole && (
                <span class="mark" title="The follower has no other candidate: thin evidence">
                  only candidate
                </span>
              )}
              <Bar fraction={row.mu} />
              <span class="figure">{strength(row.mu)}</span>
            </Link>
          </li>
        ))}
      </ol>
      <More shown={rows.length} total={about.total} onMore={props.onMore} />
    </section>
  );
}

function Shares({ shares, place }: { shares: Shapes["Share"][]; place: Place }) {
  return (
    <section aria-label="Their topics">
      <h3 class="eyebrow">
        Their topics <span>Share</span>
      </h3>
      <ol class="rows">
        {shares.map((topic) => (
          <li key={topic.id}>
            <Link to={{ ...place, topic: topic.id }} current={topic.id === place.topic}>
              <span class="name">{topic.label}</span>
              <Bar fraction={topic.share} />
              <span class="figure">{percent(topic.share)}</span>
            </Link>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Unknown({ failure, place }: { failure: Failure; place: Place }) {
  return (
    <Notice title="Who is meant?" text={failure.message}>
      <ul class="rows">
        {failure.candidates?.map(({ id, name }) => (
          <li key={id}>
            <Link to={{ ...place, node: String(id) }}>
              <span class="name">{name}</span>
              {id !== name && <span class="quiet">{id}</span>}
            </Link>
          </li>
        ))}
      </ul>
      <p class="quiet">The search box takes part of a name or title.</p>
    </Notice>
  );
}
