// Sets of topics. A model owns its TapTopic nodes and, in chunks, every node's importance.

// name: create
CREATE (model:TapModel {id: $model, network: $network, kind: $kind})
WITH model
UNWIND range(0, size($labels) - 1) AS topic
CREATE (model)-[:DEFINES]->(:TapTopic {id: topic, label: $labels[topic], words: []})
RETURN count(*) AS done

// name: add_chunk
MATCH (model:TapModel {id: $model})
CREATE (model)-[:STORES]->(:TapChunk {index: $index, ids: $ids, importance: $importance})
RETURN count(*) AS done

// name: describe
MATCH (model:TapModel {id: $model})
RETURN model.kind AS kind, COUNT { (model)-[:STORES]->() } AS chunks,
       COLLECT { MATCH (model)-[:DEFINES]->(topic) RETURN topic.label ORDER BY topic.id } AS labels

// name: read_chunk
MATCH (:TapModel {id: $model})-[:STORES]->(chunk {index: $index})
RETURN chunk.ids AS ids, chunk.importance AS importance

// name: unused
MATCH (net:TapNetwork {name: $network}), (model:TapModel {network: $network})
WHERE model.id <> coalesce(net.model, 0) AND NOT EXISTS { (:TapRun {id: net.run, model: model.id}) }
RETURN model.id AS id

// name: delete_parts
MATCH (:TapModel {id: $model})-[:STORES|DEFINES]->(part)
WITH part LIMIT $limit
DETACH DELETE part
RETURN count(*) AS done

// name: delete
MATCH (model:TapModel {id: $model}) DELETE model
RETURN count(*) AS done
