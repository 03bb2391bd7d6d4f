/** Values as text that Cypher or a shell takes as values. */

import type { Question } from "../api/client";

export type Parameters = Record<string, string | number | null | (string | number)[]>;

/** JSON's escapes are Cypher's too. */
export const filled = (query: string, parameters: Parameters): string =>
  query.replace(/\$(\w+)/g, (whole, name) =>
    name in parameters ? JSON.stringify(parameters[name]) : whole,
  );

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

export function curl({ url, body }: Question<unknown>, base: string, token: boolean): string {
  return [
    `curl ${quoted(new URL(url, base).href)}`,
    ...(token ? ['-H "Authorization: Bearer $TAP_TOKEN"'] : []),
    ...(body ? ["-H 'Content-Type: application/json'", `-d ${quoted(JSON.stringify(body))}`] : []),
  ].join(" \\\n  ");
}
