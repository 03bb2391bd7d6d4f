// The catalogue of networks.

// name: all
MATCH (net:TapNetwork)
OPTIONAL MATCH (run:TapRun {id: net.run})
OPTIONAL MATCH (holder:TapRun {id: net.holder})
RETURN net {
  .*,
  published: run {.influences, .finished, .topics, .model},
  activity: holder.kind
} AS network
ORDER BY net.name

// name: label_in_use
RETURN EXISTS { (:`$label`) } AND NOT EXISTS { (:TapNetwork {name: $network}) } AS in_use

// name: create
MERGE (net:TapNetwork {name: $network}) ON CREATE SET net += $properties

// name: update
// The first SET takes the node's lock, so the holder cannot change after it is tested.
MATCH (net:TapNetwork {name: $network})
SET net.changed = datetime()
WITH net WHERE net.holder = $run
SET net += $changes
RETURN net.name

// name: delete
MATCH (net:TapNetwork {name: $network})
SET net.changed = datetime()
WITH net WHERE net.holder = $run
CALL () { MATCH (writer:TapWriter {network: $network}) DELETE writer }
CALL () { MATCH (run:TapRun {network: $network}) DETACH DELETE run }
DELETE net
RETURN $network
