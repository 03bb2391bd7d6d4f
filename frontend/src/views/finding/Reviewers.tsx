import { useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { tellsMore } from "../../matching";
import { Figure } from "../../parts/Figure";
import { Lead } from "../../parts/Heading";
import { Link } from "../../parts/Link";
import { Named } from "../../parts/Named";
import { Caution, Notice } from "../../parts/Notice";
import { useSetting } from "../../setting";
import { named } from "../../tables/columns";
import { expertColumns } from "./expertColumns";
import { submitTo } from "./fields";
import { Ranking } from "./Ranking";

const names = (text = "") => text.split(/[\n;]/).flatMap((name) => name.trim() || []);

export function Reviewers() {
  const setting = useSetting();
  const { network, place } = setting;
  const { title = "", abstract = "", submitters, pool, recent = 5 } = place;
  const [limit, setLimit] = useState(10);
  const submission = {
    title,
    abstract,
    submitters: names(submitters),
    pool: names(pool).length ? names(pool) : undefined,
    coauthor_years: Number(recent),
    limit,
  };
  const asked = useAnswer(title || abstract ? api.reviewers(network.name, submission) : undefined);
  const { reviewers, flagged = [], excluded = [], submitters: found = [] } = asked.answer ?? {};
  const corrected = (field: "pool" | "submitters", typed: string, node: Shapes["Node"]) => {
    const meant = tellsMore(node) ? node.id : node.name;
    return {
      ...place,
      [field]: names(place[field])
        .map((name) => (name === typed ? meant : name))
        .join("\n"),
    };
  };

  return (
    <>
      <Lead
        title="Reviewers"
        note="Who could review a paper, without its authors and their recent co-authors."
      />
      <div class="workbench">
        <form
          class="figure form"
          key={JSON.stringify([title, abstract, submitters, pool, recent])}
          onSubmit={submitTo(place)}
        >
          <label class="field">
            Title
            <input name="title" maxLength={1000} defaultValue={title} />
          </label>
          <label class="field">
            Abstract
            <textarea name="abstract" rows={8} defaultValue={abstract} />
          </label>
          <label class="field">
            Authors, one on each line
            <textarea name="submitters" rows={3} defaultValue={submitters} />
          </label>
          <label class="field">
            Leave out co-authors of this many years
            <input name="recent" type="number" min={0} max={100} required defaultValue={recent} />
          </label>
          <details open={!!pool}>
            <summary>Choose from a committee</summary>
            <textarea
              name="pool"
              rows={5}
              aria-label="Its members, one on each line"
              defaultValue={pool}
            />
          </details>
          <button type="submit" class="primary">
            Suggest reviewers
          </button>
        </form>
        <div class="stack">
          {flagged.map(({ name, role, explanation, candidates }) => (
            <Caution key={`${role} ${name}`} text={explanation}>
              <ul class="chips" aria-label="Perhaps meant">
                {candidates.slice(0, 4).map((node) => (
                  <li key={node.id}>
                    <Link to={corrected(role === "pool" ? "pool" : "submitters", name, node)}>
                      <Named {...node} />
                    </Link>
                  </li>
                ))}
              </ul>
            </Caution>
          ))}
          {asked.question ? (
            <Ranking
              title="Suggested reviewers"
              asked={asked}
              rows={reviewers}
              columns={expertColumns(setting, reviewers?.[0])}
              onMore={setLimit}
              source={{
                query: "links",
                parameters: { nodes: found.map(({ id }) => id) },
                instead: "everybody whom the authors are linked to",
              }}
            />
          ) : (
            <div class="figure">
              <Notice
                title="Paste a title or an abstract"
                text="Each suggestion comes with the papers that earned it. What you paste is not stored."
              />
            </div>
          )}
          {excluded.length > 0 && (
            <Figure<Shapes["Excluded"]>
              title="Left out for a conflict"
              table={{
                rows: excluded,
                columns: [
                  ...named("Name", (row: Shapes["Excluded"]) => row, { network: network.name }),
                  { title: "Why", value: ({ explanation }) => explanation, class: "wide" },
                ],
              }}
            />
          )}
        </div>
      </div>
    </>
  );
}
