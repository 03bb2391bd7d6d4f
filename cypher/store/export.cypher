// Published results in bulk, as columns of handles and numbers. Each runs inside `checked`.

// name: memberships
// `collect` would leave out a missing own_mu, and so put its column out of step.
UNWIND $handles AS handle
MATCH (node)-[has:HAS_TOPIC {run: $run}]->(topic)
WHERE id(node) = handle AND ($topic IS NULL OR topic.id = $topic)
RETURN {
  node: collect(handle), topic: collect(topic.id), share: collect(has.share),
  importance: collect(has.importance), score: collect(has.score),
  own_mu: collect(coalesce(has.own_mu, -1.0))
} AS answer

// name: leaders
MATCH (:TapRun {id: $run})-[:SOLVED]->(:TapTopic {id: $topic})<-[has:HAS_TOPIC {run: $run}]-(node)
WHERE has.score > 0
RETURN {
  node: collect(id(node)), score: collect(has.score), followers: collect(has.followers)
} AS answer
