import { api } from "../../api/routes";
import { Menu } from "../../parts/Menu";
import { useSetting } from "../../setting";
import { Remove } from "../start/changes";

const FORMATS = [
  ["csv", "CSV"],
  ["parquet", "Parquet"],
  ["graphml", "GraphML"],
  ["gexf", "GEXF, for Gephi"],
] as const;

/** What only a holder of the token may do with the whole network. */
export function NetworkTools() {
  const { network, trusted } = useSetting();
  if (!trusted) return null;
  return (
    <div class="stepper">
      <Menu title="Every influence">
        {FORMATS.map(([format, name]) => (
          <a key={format} href={api.export(network.name, { format }).url} download>
            {name}
          </a>
        ))}
      </Menu>
      <Remove network={network} />
    </div>
  );
}
