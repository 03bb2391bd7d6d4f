import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { useNoun } from "../noun";

/** Finds a person by name or id. Arrow keys, Enter and Escape work as in any combobox. */
export function Search({ network, onPick }: { network: string; onPick: (id: string) => void }) {
  const noun = useNoun();
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const { answer, failure, loading } = useAnswer(
    text.trim() ? api.nodes(network, text) : undefined,
  );
  const nodes = answer?.nodes ?? [];

  const type = (typed: string) => {
    setText(typed);
    setActive(0);
  };
  const pick = (id: string) => {
    type("");
    onPick(id);
  };
  const press = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: nodes.length - 1 }[event.key];
    if (step !== undefined && nodes.length) setActive((active + step) % nodes.length);
    else if (event.key === "Enter" && nodes[active] && !loading) pick(nodes[active].id);
    else if (event.key === "Escape") type("");
    else return;
    event.preventDefault();
  };

  return (
    <search class="search">
      <input
        type="text"
        role="combobox"
        aria-label={`Find a ${noun.one}`}
        aria-controls="matches"
        aria-expanded={nodes.length > 0}
        aria-activedescendant={nodes.length ? `match-${active}` : undefined}
        placeholder={`Find a ${noun.one} by name or id`}
        autocomplete="off"
        spellcheck={false}
        maxLength={200}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={press}
      />
      {(answer || failure) && (
        <div class="matches" id="matches" role="listbox" aria-label="Matches" aria-busy={loading}>
          {nodes.map((node, index) => (
            <div
              key={node.id}
              id={`match-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={() => pick(node.id)}
            >
              <span class="name">{node.name}</span>
              {node.id !== node.name && <span class="quiet">{node.id}</span>}
            </div>
          ))}
          {!nodes.length && <p class="quiet">{failure?.message ?? "Nobody has such a name."}</p>}
        </div>
      )}
    </search>
  );
}
