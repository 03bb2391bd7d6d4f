// name: overlaps
// The share that each topic's first leaders give to each other topic, on average.
MATCH (:TapRun {id: $run})-[solved:SOLVED]->(own)
WITH own, solved.leaders[..$leaders] AS ids
UNWIND ids AS id
MATCH (node:`$label` {id: id})
CALL (node) {
  MATCH (node)-[has:HAS_TOPIC {run: $run}]->(other)
  RETURN has.share AS share, other
}
WITH own, other, sum(share / size(ids)) AS share
RETURN {own: collect(own.id), other: collect(other.id), share: collect(share)} AS answer
