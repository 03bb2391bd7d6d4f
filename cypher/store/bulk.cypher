// Published results in bulk, as columns of handles and numbers. Each runs inside answers.checked.

// name: influences
UNWIND $handles AS handle
MATCH (influencer)-[influence:INFLUENCES {run: $run}]->(follower)
WHERE id(follower) = handle AND ($topic IS NULL OR influence.topic = $topic)
RETURN {
  influencer: collect(id(influencer)), follower: collect(handle),
  topic: collect(influence.topic), mu: collect(influence.mu)
} AS answer

// name: memberships
// `$columns` collects each property that is wanted.
UNWIND $handles AS handle
MATCH (node)-[has:HAS_TOPIC {run: $run}]->(topic)
WHERE id(node) = handle AND ($topic IS NULL OR topic.id = $topic)
RETURN {node: collect(handle), topic: collect(topic.id), `$columns`} AS answer

// name: members
MATCH (:TapRun {id: $run})-[:SOLVED]->(:TapTopic {id: $topic})<-[has:HAS_TOPIC {run: $run}]-(node)
RETURN {node: collect(id(node)), `$columns`} AS answer

// name: described
UNWIND $handles AS handle
MATCH (node) WHERE id(node) = handle
RETURN collect([handle, node.id, node.name, node.papers, node.kind]) AS answer
