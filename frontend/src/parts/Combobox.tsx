import type { Ref } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

export interface Choice {
  name: string;
  detail?: string;
  kind?: string;
  pick: () => void;
}

interface Props {
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  choices: Choice[];
  loading: boolean;
  nothing: string;
  input?: Ref<HTMLInputElement>;
}

/** Arrow keys, Enter and Escape work as in any combobox. Enter waits for the choices to come. */
export function Combobox(props: Props) {
  const { text, onText, choices, loading } = props;
  const id = useId();
  const [active, setActive] = useState(0);
  const [open, setOpen] = useState(false);
  const [entered, setEntered] = useState(false);
  const shown = open && !!text.trim() && (choices.length > 0 || !loading);

  const pick = (choice?: Choice) => {
    setEntered(false);
    if (choice) setOpen(false);
    choice?.pick();
  };
  useEffect(() => {
    if (entered && !loading) pick(choices[active]);
  }, [entered, loading]);
  const press = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key];
    if (step !== undefined && choices.length) setActive((active + step) % choices.length);
    else if (event.key === "Enter" && open && !event.isComposing) setEntered(true);
    else if (event.key === "Escape") setOpen(false);
    else return;
    event.preventDefault();
  };

  return (
    <div class="combobox">
      <input
        ref={props.input}
        type="text"
        role="combobox"
        aria-label={props.label}
        aria-controls={id}
        aria-expanded={shown && choices.length > 0}
        aria-activedescendant={shown && choices.length ? `${id}-${active}` : undefined}
        placeholder={props.placeholder}
        autocomplete="off"
        spellcheck={false}
        maxLength={200}
        value={text}
        onInput={(event) => {
          onText(event.currentTarget.value);
          setActive(0);
          setOpen(true);
          setEntered(false);
        }}
        onKeyDown={press}
        onBlur={() => setOpen(false)}
      />
      {shown && !choices.length && (
        <p class="choices quiet" role="status">
          {props.nothing}
        </p>
      )}
      {shown && choices.length > 0 && (
        <div class="choices" id={id} role="listbox" aria-label="Matches" aria-busy={loading}>
          {choices.map((choice, index) => (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={() => pick(choice)}
            >
              <span class="name">{choice.name}</span>
              {choice.kind && <span class="tag">{choice.kind}</span>}
              {choice.detail && <span class="quiet name">{choice.detail}</span>}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
