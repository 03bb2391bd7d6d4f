// The catalogue. A dataset is what was imported under one name: nodes, a model and a lease.
// Its networks are the graphs that are analysed on those nodes.
//
// A statement that changes them first takes the dataset's lock, with a SET, so that the holder
// cannot change after it is tested.

// name: all
MATCH (net:TapNetwork), (data:TapDataset {name: net.dataset})
OPTIONAL MATCH (run:TapRun {id: net.run})
OPTIONAL MATCH (holder:TapRun {id: data.holder, network: net.name})
RETURN net {
  .*,
  generated: coalesce(data.generated, false),
  attached: data.attached,
  published: run {.workspace, .influences, .finished, .topics, .model, .settings},
  activity: coalesce(holder.kind, CASE WHEN net.dropping THEN 'drop'
                                       WHEN data.staged IS NOT NULL THEN 'import' END)
} AS network
ORDER BY net.name

// name: dataset
MATCH (data:TapDataset {name: $dataset}) RETURN data {.*}

// name: label_in_use
RETURN EXISTS { (:`$label`) } AND NOT EXISTS { (:TapDataset {name: $dataset}) } AS in_use

// name: create_dataset
MERGE (data:TapDataset {name: $dataset}) ON CREATE SET data.format = $format

// name: update_dataset
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE data.holder = $run
SET data += $changes
RETURN data.name

// name: revise
MATCH (net:TapNetwork {dataset: $dataset}) SET net.revision = coalesce(net.revision, 0) + 1

// name: mark_changed
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE data.holder = $run
SET data.changed = true
WITH data
CALL () { MATCH (net:TapNetwork {dataset: $dataset}) SET net.stale = true }
RETURN data.name

// name: put
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE data.holder = $run
MERGE (net:TapNetwork {name: $name})
SET net += $changes, net.dataset = $dataset, net.format = data.format
RETURN net.name
