import { useSetting } from "../setting";

interface Props {
  label: string;
  value?: string | number;
  /** The name of the choice of no topic. */
  none?: string;
  among?: { id: number; label: string }[];
  onPick: (topic?: string) => void;
}

export function TopicSelect({ label, value, none, among, onPick }: Props) {
  const { topics } = useSetting();
  return (
    <select
      class="topic-select"
      aria-label={label}
      value={String(value ?? "")}
      onChange={(event) => onPick(event.currentTarget.value || undefined)}
    >
      {none && <option value="">{none}</option>}
      {(among ?? topics).map((topic) => (
        <option key={topic.id} value={topic.id}>
          {topic.label}
        </option>
      ))}
    </select>
  );
}
