/** What the user has dropped and chosen, and the form that asks for it. */

export const ROLES = {
  files: "Papers or links",
  topic_weights: "Topic weights",
  node_table: "Table of nodes",
  node_text: "Text of each node",
  node_categories: "Category of each node",
  aliases: "Authors' aliases",
};

export const DIRECTIONS = {
  directed: "The first follows or cites the second",
  reverse: "The first influences the second",
  undirected: "Both ways, as between co-authors or friends",
};

export interface Order {
  files: { file: File; role: keyof typeof ROLES }[];
  /** Without it, the files decide. */
  direction?: keyof typeof DIRECTIONS;
  /** The files decide, and the user says that they have it the wrong way round. */
  turned?: boolean;
}

export function form(
  { files, direction, turned }: Order,
  fields: Record<string, FormDataEntryValue>,
): FormData {
  const data = new FormData();
  for (const [field, value] of Object.entries(fields)) data.append(field, value);
  if (direction) data.append("directed", String(direction !== "undirected"));
  if (direction ? direction === "reverse" : turned) data.append("reverse", "true");
  for (const { file, role } of files) data.append(role, file);
  return data;
}

/** Files sent under any of these join what is stored: `vis_citation` has the papers of `vis`. */
export const takenNames = (networks: { name: string; graph: string }[]): string[] =>
  networks.flatMap(({ name, graph }) =>
    graph.endsWith("citation") ? [name, name.slice(0, -graph.length - 1)] : name,
  );

/** A network's name, made from a file's, that no network has. */
export function freeName(file: string, taken: string[]): string {
  const words = file.replace(/\..*/, "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const stem =
    words
      .replace(/[^a-z0-9]+/g, "_")
      .replace(/^[^a-z]+|_$/g, "")
      .slice(0, 20) || "network";
  let name = stem;
  for (let n = 2; taken.includes(name); n++) name = `${stem}_${n}`;
  return name;
}
