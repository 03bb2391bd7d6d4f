import { useEffect, useRef, useState } from "preact/hooks";
import type { Shapes } from "../api/client";
import { api } from "../api/routes";
import { useAnswer } from "../api/useAnswer";
import { counted } from "../format";
import { matchTopics, tellsMore, wordsOf } from "../matching";
import { go } from "../place";
import { useSetting } from "../setting";
import { type Choice, Combobox } from "./Combobox";
import { Icon } from "./Icon";

type Node = Shapes["Node"];

function useMatches(text: string, pick: (node: Node) => void) {
  const { network } = useSetting();
  const asked = useAnswer(text.trim() ? api.nodes(network.name, { q: text, limit: 7 }) : undefined);
  const choices = (asked.answer?.nodes ?? []).map((node): Choice => {
    const details = [node.papers && counted(node.papers, "paper"), tellsMore(node) && node.id];
    return { name: node.name, detail: details.filter(Boolean).join(" · "), pick: () => pick(node) };
  });
  const nothing = asked.failure?.message ?? "Nothing is called that. Try fewer letters.";
  return { choices, loading: asked.loading, nothing };
}

/** One box for nodes and topics. The / key goes to it. */
export function Search() {
  const { network, topics, noun } = useSetting();
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const open = (where: { node?: string; topic?: number }) => {
    setText("");
    go({ network: network.name, ...where });
  };
  const nodes = useMatches(text, ({ id }) => open({ node: id }));
  const found = matchTopics(topics, text).map(({ id, label, words }): Choice => {
    const pick = () => open({ topic: id });
    return { name: label, kind: "topic", detail: words.slice(0, 6).join(", "), pick };
  });
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea")) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);

  // Somebody who bears a typed word as a name comes before a topic that is merely like it.
  const typed = wordsOf(text);
  const exact = ({ name }: Choice) => typed.every((word) => wordsOf(name).includes(word));
  const all = [...found.slice(0, 3), ...nodes.choices];
  return (
    <search class="search">
      <Icon name="search" />
      <Combobox
        {...nodes}
        label={`Search ${noun.many} and topics`}
        placeholder={`Search ${noun.many} and topics`}
        text={text}
        onText={setText}
        choices={[...all.filter(exact), ...all.filter((choice) => !exact(choice))]}
        input={input}
      />
    </search>
  );
}

/** A field that holds one node. */
export function NodeField(props: { label: string; name?: string; onPick: (id: string) => void }) {
  const { noun } = useSetting();
  const [text, setText] = useState(props.name ?? "");
  useEffect(() => setText(props.name ?? ""), [props.name]);
  const matches = useMatches(text === props.name ? "" : text, ({ id, name }) => {
    setText(name);
    props.onPick(id);
  });
  return (
    <div class="field">
      <span>{props.label}</span>
      <Combobox
        {...matches}
        label={props.label}
        placeholder={`Find a ${noun.one}`}
        text={text}
        onText={setText}
      />
    </div>
  );
}
