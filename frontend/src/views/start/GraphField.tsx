import type { SelectHTMLAttributes } from "preact";

const LINKS = {
  coauthor: "Writing together",
  "author-citation": "Citing an author",
  citation: "Citing a paper",
};

/** The choice among a bibliography's graphs. Papers that cite nothing have only the first. */
export function GraphField({ uncited, ...rest }: { uncited?: boolean } & SelectHTMLAttributes) {
  return (
    <label class="field">
      Influence through
      <select name="graph" {...rest}>
        {Object.entries(LINKS).map(([graph, link]) => (
          <option key={graph} value={graph} disabled={uncited && graph !== "coauthor"}>
            {link}
          </option>
        ))}
      </select>
    </label>
  );
}
