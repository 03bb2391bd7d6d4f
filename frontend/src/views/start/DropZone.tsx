import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../parts/Icon";

/** Files may be dropped anywhere on the page: a miss would otherwise make the browser open them. */
export function DropZone({ more, onFiles }: { more: boolean; onFiles: (files: File[]) => void }) {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent) => {
        event.preventDefault();
        setOver(type === "dragover");
        if (type === "drop" && event.dataTransfer?.files.length)
          onFiles([...event.dataTransfer.files]);
      };
      addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);
  return (
    <label class={`drop${over ? " over" : ""}${more ? " small" : ""}`}>
      <input
        type="file"
        multiple
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
      <Icon name={more ? "plus" : "upload"} />
      <strong>{more ? "Add more files" : "Drop files here, or choose them"}</strong>
      {!more && (
        <span class="quiet">
          Papers from Scopus, Web of Science, PubMed or OpenAlex, or as BibTeX, RIS or a table.
          <br />
          Or any network: an edge list, Pajek, GraphML, GEXF or GML.
        </span>
      )}
    </label>
  );
}
