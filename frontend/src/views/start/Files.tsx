import { Icon } from "../../parts/Icon";
import { type Order, ROLES } from "./order";

/** The dropped files, each with what it holds. */
export function Files({ order, onChange }: { order: Order; onChange: (order?: Order) => void }) {
  const { files } = order;
  const change = (changed: Order["files"]) =>
    onChange(changed.length ? { ...order, files: changed } : undefined);
  return (
    <ul class="files">
      {files.map((entry, index) => (
        <li key={index}>
          <strong class="name">{entry.file.name}</strong>
          <select
            aria-label={`What ${entry.file.name} holds`}
            value={entry.role}
            onChange={({ currentTarget }) =>
              change(
                files.with(index, { ...entry, role: currentTarget.value as typeof entry.role }),
              )
            }
          >
            {Object.entries(ROLES).map(([role, name]) => (
              <option key={role} value={role}>
                {name}
              </option>
            ))}
          </select>
          <button
            type="button"
            class="plain"
            aria-label={`Remove ${entry.file.name}`}
            onClick={() => change(files.toSpliced(index, 1))}
          >
            <Icon name="close" />
          </button>
        </li>
      ))}
    </ul>
  );
}
