import { useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { firstPhrase, percent } from "../../format";
import { Lead } from "../../parts/Heading";
import { Link } from "../../parts/Link";
import { Caution } from "../../parts/Notice";
import { useSetting } from "../../setting";
import { expertColumns } from "./expertColumns";
import { submitTo } from "./fields";
import { Ranking } from "./Ranking";

type Method = Shapes["Experts"]["method"];

const METHODS: Record<Method, string> = {
  combined: "Text and influence",
  text: "Text alone",
  pagerank: "PageRank",
  pri: "PageRank with influence",
  tpri: "Topical PageRank with influence",
};

export function Experts() {
  const setting = useSetting();
  const { network, place, topics } = setting;
  const { q } = place;
  const method = Object.keys(METHODS).find((each) => each === place.method) as Method | undefined;
  const [limit, setLimit] = useState(15);
  const asked = useAnswer(q ? api.experts(network.name, { q, method, limit }) : undefined);
  const { experts, unknown_words = [], topics: shares = [] } = asked.answer ?? {};

  return (
    <div class="column">
      <Lead
        title={q ? `Experts on ${q}` : "Experts"}
        note="Who has written most, and most influentially, on a subject."
      />
      <form class="ask" key={`${q} ${method}`} onSubmit={submitTo(place)}>
        <input
          name="q"
          aria-label="Subject"
          placeholder="A subject, in a few words"
          required
          maxLength={300}
          defaultValue={q}
        />
        <select name="method" aria-label="Rank by">
          {Object.entries(METHODS).map(([value, name]) => (
            <option key={value} value={value} selected={value === method}>
              {name}
            </option>
          ))}
        </select>
        <button type="submit" class="primary">
          Find experts
        </button>
      </form>
      {unknown_words.length > 0 && (
        <Caution text={`No paper has ${unknown_words.join(", ")}, so the search left that out.`} />
      )}
      <ul class="chips" aria-label={q ? "Its topics" : "Suggestions"}>
        {q
          ? shares.slice(0, 4).map(({ id, label, share }) => (
              <li key={id}>
                <Link to={{ network: network.name, topic: id }}>
                  {label} <span class="quiet">{percent(share)}</span>
                </Link>
              </li>
            ))
          : topics.slice(0, 14).map(({ id, label }) => (
              <li key={id}>
                <Link to={{ ...place, q: firstPhrase(label) }}>{firstPhrase(label)}</Link>
              </li>
            ))}
      </ul>
      {q && (
        <Ranking
          title={`Experts on ${q}`}
          head={<h2>Ranking</h2>}
          asked={asked}
          rows={experts}
          columns={expertColumns(setting, experts?.[0])}
          onMore={setLimit}
          source={{
            query: "leaders",
            parameters: { topic: shares[0]?.id ?? 0, limit },
            instead: "the leaders of the subject's main topic, whatever their papers say",
          }}
        />
      )}
    </div>
  );
}
