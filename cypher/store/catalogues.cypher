// A bibliography's source records, as Parquet in chunks. The dataset's `catalogue` is the current
// version, so an import switches to its own in one step.

// name: add_chunk
CREATE (:TapCatalogue {dataset: $dataset, version: $version, part: $part, index: $index, data: $data})
RETURN count(*) AS done

// name: current
MATCH (data:TapDataset {name: $dataset})
RETURN data.catalogue

// name: next
MATCH (chunk:TapCatalogue {dataset: $dataset})
RETURN coalesce(max(chunk.version), 0) + 1

// name: chunks
MATCH (chunk:TapCatalogue {dataset: $dataset, version: $version, part: $part})
WITH chunk ORDER BY chunk.index
RETURN collect(id(chunk))

// name: read_chunk
MATCH (chunk:TapCatalogue) WHERE id(chunk) = $handle
RETURN chunk.data

// name: delete_unused
MATCH (data:TapDataset {name: $dataset}), (chunk:TapCatalogue {dataset: $dataset})
WHERE chunk.version <> coalesce(data.catalogue, 0)
WITH chunk LIMIT $limit
DELETE chunk
RETURN count(*) AS done

// name: delete_retired
// A node that was merged away stays for as long as a published result needs it.
MATCH (node:`$label`) WHERE node.retired AND NOT EXISTS { (node)--() }
WITH node LIMIT $limit
DELETE node
RETURN count(*) AS done
