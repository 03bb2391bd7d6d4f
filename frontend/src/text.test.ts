/** Users' text stays text, wherever it goes. */

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { curl, filled } from "./cypher/literals";
import { matchTopics } from "./matching";
import { address } from "./place";
import { csv } from "./tables/csv";
import { freeName, takenNames } from "./views/start/order";

test.each([
  ["=1+1", "'=1+1"],
  [" @SUM(A1)", "' @SUM(A1)"],
  ["-2", "'-2"],
  [-2, "-2"],
  ['a "b", c', '"a ""b"", c"'],
  ["a;=1", '"a;=1"'],
  [null, ""],
])("%j is saved as %j", (value, saved) => {
  const table = { rows: [value], columns: [{ title: "μ", value: () => value }] };
  expect(csv(table)).toBe(`\uFEFFmu\r\n${saved}\r\n`);
});

test("a value is not searched for parameters", () => {
  expect(filled("$a $ab $c", { a: '"$ab', ab: [1] })).toBe('"\\"$ab" [1] $c');
});

test("a shell hands curl the body as it was, and the address keeps a proxy's prefix", () => {
  const body = { title: "it's $(echo x) `echo y`" };
  const command = curl({ url: "api/v1/x?a=1&b=2", body }, "http://localhost/tap/?network=n", false);
  const words = execFileSync("sh", ["-c", command.replace("curl", "printf '%s\\n'")]).toString();
  expect(words.split("\n")).toEqual(
    expect.arrayContaining(["http://localhost/tap/api/v1/x?a=1&b=2", JSON.stringify(body)]),
  );
});

test("a submission stays out of what the server is sent", () => {
  expect(address({ network: "n", node: "a#b&c", abstract: "secret" })).toBe(
    "?network=n&node=a%23b%26c#abstract=secret",
  );
});

test.each([
  ["VOLUME", [1, 0]],
  ["rednering", [1]],
  ["systeme", [0]],
  ["vol rend", [1]],
  ["0", [0]],
  ["cat", []],
  ["!", []],
])("%j finds the topics %j", (typed, ids) => {
  const topics = [
    { id: 0, label: "système", words: ["volume", "car"] },
    { id: 1, label: "volume rendering", words: [] },
  ];
  expect(matchTopics(topics, typed).map(({ id }) => id)).toEqual(ids);
});

test.each([
  ["2024 Études (1).csv.gz", "etudes_1"],
  ["论文.ris", "network"],
  ["taken.txt", "taken_2"],
  ["scopus.csv", "scopus_2"],
])("%j names the network %j", (file, name) => {
  const networks = [
    { name: "taken", graph: "links" },
    { name: "scopus_author_citation", graph: "author-citation" },
  ];
  expect(freeName(file, takenNames(networks))).toBe(name);
});
