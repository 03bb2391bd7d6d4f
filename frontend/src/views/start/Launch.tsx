import { useEffect, useState } from "preact/hooks";
import { Alert, Caution } from "../../parts/Notice";
import { go } from "../../place";
import { GraphField } from "./GraphField";
import { form, type Order } from "./order";
import { Progress } from "./Progress";
import type { ImportReport } from "./Report";
import { type Sending, useUpload } from "./useUpload";

interface Props {
  order: Order;
  taken: string[];
  suggested: string;
  papers: ImportReport["bibliography"];
}

/** The last choices, and the button that sends the files for good. */
export function Launch({ order, taken, suggested, papers }: Props) {
  const [name, setName] = useState(suggested);
  const [sending, setSending] = useState<Sending>();
  const { job, sent, failure } = useUpload(sending);
  useEffect(() => {
    if (job) go({ job });
  }, [job]);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
    setSending({ network: name, form: form(order, fields) });
  };
  const exists = taken.includes(name);
  const uploading = !!sending && !failure; // The form stays, so a refusal loses no choice.
  return (
    <form class="ask" onSubmit={submit}>
      <label class="field">
        Name
        <input
          required
          pattern="[a-z][a-z0-9_]{0,39}"
          title="Lower-case letters, digits and underscores, starting with a letter"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      {papers && (
        <>
          <GraphField uncited={!papers.references && !exists} />
          <label class="field">
            Topics
            <input name="topics" type="number" min={1} max={1000} placeholder="Automatic" />
          </label>
        </>
      )}
      <button type="submit" class="primary" disabled={uploading}>
        Analyse
      </button>
      {uploading && <Progress text="Uploading" fraction={sent} />}
      {exists && <Caution text={`${name} exists. These files will be added to it.`} />}
      <Alert text={failure?.message} />
    </form>
  );
}
