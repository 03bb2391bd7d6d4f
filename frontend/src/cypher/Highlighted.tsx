const KEYWORDS =
  "MATCH|OPTIONAL|WHERE|RETURN|WITH|UNWIND|ORDER BY|LIMIT|SKIP|AS|AND|OR|NOT|IN|IS|NULL|DESC|ASC|" +
  "DISTINCT|CALL|YIELD|UNION|CASE|WHEN|THEN|ELSE|END|EXISTS";
const KINDS = ["comment", "literal", "keyword"];
const TOKEN = new RegExp(
  String.raw`(//.*)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d+(?:\.\d+)?\b)|(?<![.\w])(${KEYWORDS})\b`,
  "i",
);

export function Highlighted({ query }: { query: string }) {
  // Splitting gives the text before each token, and then one part for each kind of token.
  const parts = query.split(TOKEN).map((part, index) => {
    const kind = KINDS[(index % (KINDS.length + 1)) - 1];
    return part && kind ? <span class={kind}>{part}</span> : part;
  });
  return <>{parts}</>;
}
