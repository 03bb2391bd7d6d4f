import { api } from "../../api/routes";
import { Menu } from "../../parts/Menu";
import { useSetting } from "../../setting";

const FORMATS = [
  ["csv", "CSV"],
  ["parquet", "Parquet"],
  ["graphml", "GraphML"],
  ["gexf", "GEXF, for Gephi"],
] as const;

/** The whole result as a file, which the server gives only to holders of the token. */
export function Exports() {
  const { network, trusted } = useSetting();
  if (!trusted) return null;
  return (
    <Menu title="Every influence">
      {FORMATS.map(([format, name]) => (
        <a key={format} href={api.export(network.name, { format }).url} download>
          {name}
        </a>
      ))}
    </Menu>
  );
}
