// Sets of topics. A model owns its TapTopic nodes and, in chunks, its tables and its word counts.

// name: create
CREATE (model:TapModel {id: $model, dataset: $dataset})
SET model += $about
WITH model
UNWIND $topics AS properties
CREATE (model)-[:DEFINES]->(topic:TapTopic)
SET topic = properties
RETURN count(*) AS done

// name: add_chunk
MATCH (model:TapModel {id: $model})
CREATE (model)-[:STORES]->(:TapChunk {part: $part, index: $index, data: $data})
RETURN count(*) AS done

// name: describe
MATCH (model:TapModel {id: $model})
RETURN model {
  .id, .kind, .labels, .settings,
  topics: COLLECT { MATCH (model)-[:DEFINES]->(topic) RETURN topic {.*} ORDER BY topic.id }
}

// name: count_chunks
RETURN COUNT { (:TapModel {id: $model})-[:STORES]->({part: $part}) }

// name: read_chunk
MATCH (:TapModel {id: $model})-[:STORES]->(chunk {part: $part, index: $index})
RETURN chunk.data

// name: rename_topic
// The revision tells servers that the labels which they remember are out of date.
MATCH (model:TapModel {id: $model})-[:DEFINES]->(topic {id: $topic})
SET topic.label = $label, topic.renamed = true
WITH model
MATCH (net:TapNetwork {dataset: model.dataset})
SET net.revision = coalesce(net.revision, 0) + 1

// name: unused
MATCH (data:TapDataset {name: $dataset}), (model:TapModel {dataset: $dataset})
WHERE model.id <> coalesce(data.model, 0)
  AND NOT EXISTS { MATCH (net:TapNetwork {dataset: $dataset}), (:TapRun {id: net.run, model: model.id}) }
RETURN model.id AS id

// name: delete_parts
MATCH (:TapModel {id: $model})-[:STORES|DEFINES]->(part)
WITH part LIMIT $limit
DETACH DELETE part
RETURN count(*) AS done

// name: delete
MATCH (model:TapModel {id: $model}) DELETE model
RETURN count(*) AS done
