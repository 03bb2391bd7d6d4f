// Reads of published results. Each gives one row, and runs inside `checked`.

// name: checked
// Neo4j is read-committed, so the rows may be from a run that is being deleted. They are whole
// only if that run is still the published one after they were collected.
CALL () {
`$body`
}
OPTIONAL MATCH (net:TapNetwork {name: $network})
RETURN answer, net.run AS published, net.revision AS revision

// name: stale
OPTIONAL MATCH (stored:TapNetwork {name: $network})
RETURN stored.stale AS answer

// name: topic_labels
MATCH (:TapRun {id: $run})-[:SOLVED]->(topic)
WITH topic ORDER BY topic.id
RETURN collect(topic {.id, .label, .words}) AS answer

// name: topics
MATCH (:TapRun {id: $run})-[solved:SOLVED]->(topic)
WITH topic, solved ORDER BY topic.id
RETURN collect(topic {
  .id, .label, .words,
  nodes: solved.nodes, influences: solved.influences,
  rounds: solved.rounds, unsettled: solved.unsettled,
  leaders: COLLECT {
    UNWIND solved.leaders[..$leaders] AS id
    MATCH (node:`$label` {id: id})
    RETURN node {.id, .name}
  }
}) AS answer

// name: top_leaders
OPTIONAL MATCH (:TapRun {id: $run})-[solved:SOLVED]->(:TapTopic {id: $topic})
RETURN {total: solved.leader_count, ids: solved.leaders[$offset..$offset + $limit]} AS answer

// name: later_leaders
MATCH (:TapRun {id: $run})-[:SOLVED]->(:TapTopic {id: $topic})<-[has:HAS_TOPIC {run: $run}]-(node)
WHERE has.score > 0
WITH node, has ORDER BY has.score DESC, node.id SKIP $offset LIMIT $limit
RETURN collect(node.id) AS answer

// name: members
UNWIND $ids AS id
MATCH (node:`$label` {id: id})
CALL (node) {
  MATCH (node)-[has:HAS_TOPIC {run: $run}]->(topic) WHERE topic.id = $topic
  RETURN has
}
RETURN collect(node {
  .id, .name, .papers, .kind, score: has.score, importance: has.importance, share: has.share,
  own_mu: has.own_mu, candidates: has.candidates, followers: has.followers
}) AS answer

// name: backbone
OPTIONAL MATCH (:TapRun {id: $run})-[solved:SOLVED]->(:TapTopic {id: $topic})
RETURN {
  nodes: solved.nodes, influences: solved.influences,
  influencer: solved.backbone_influencer[..$limit],
  follower: solved.backbone_follower[..$limit],
  mu: solved.backbone_mu[..$limit]
} AS answer

// name: neighbours
// `$node` is the one asked about, `$other` is across the arrow: one is the influencer and one the
// follower. `$ties` is one of the two statements below.
OPTIONAL MATCH (`$node`:`$label` {id: $id})
CALL (`$node`) {
`$ties`
}
RETURN `$node` {
  .id, .name, ties: ties,
  topics: COLLECT {
    MATCH (`$node`)-[has:HAS_TOPIC {run: $run}]->(topic)
    RETURN has {.share, .own_mu, .candidates, .followers, id: topic.id}
    ORDER BY has.share DESC, topic.id
  }
} AS answer

// name: ties_on_topic
MATCH (influencer)-[influence:INFLUENCES {run: $run, topic: $topic}]->(follower)
WITH influencer, follower, influence.mu AS mu
ORDER BY mu DESC, `$other`.id SKIP $offset LIMIT $limit
RETURN collect(`$other` {
  .id, .name, .papers, .kind, mu: mu,
  reverse_mu: [(follower)-[back:INFLUENCES {run: $run, topic: $topic}]->(influencer) | back.mu][0],
  sole: EXISTS { (follower)-[:HAS_TOPIC {run: $run, candidates: 1}]->({id: $topic}) }
}) AS ties

// name: ties_over_topics
// Only the sums are held until the page is known, since a node may have a million followers.
MATCH (influencer)-[influence:INFLUENCES {run: $run}]->(follower)
CALL (follower, influence) {
  MATCH (follower)-[has:HAS_TOPIC {run: $run}]->(topic) WHERE topic.id = influence.topic
  RETURN has
}
WITH influencer, follower, round(sum(has.share * influence.mu), 12) AS mu,
     max(has.candidates) = 1 AS sole
ORDER BY mu DESC, `$other`.id SKIP $offset LIMIT $limit
RETURN collect(`$other` {
  .id, .name, .papers, .kind, mu: mu, sole: sole,
  forth: [(influencer)-[arc:INFLUENCES {run: $run}]->(follower) | [arc.topic, arc.mu]],
  back: [(follower)-[arc:INFLUENCES {run: $run}]->(influencer) | [arc.topic, arc.mu]],
  shares: [(`$other`)-[has:HAS_TOPIC {run: $run}]->(topic) | [topic.id, has.share]]
}) AS ties

// name: count_neighbours
MATCH (`$node`:`$label` {id: $id})
MATCH (influencer)-[influence:INFLUENCES {run: $run}]->(follower)
WHERE $topic IS NULL OR influence.topic = $topic
RETURN count(DISTINCT `$other`) AS answer

// name: has_links
OPTIONAL MATCH (node:`$label` {id: $id})
RETURN {
  follower: EXISTS { (node)-[:`$link`]->() },
  influencer: EXISTS { (node)<-[:`$link`]-() }
} AS answer

// name: described
UNWIND $ids AS id
MATCH (node:`$label` {id: id})
RETURN collect(node {.id, .name, .papers, .kind}) AS answer

// name: namesakes
MATCH (node:`$label`) WHERE node.name STARTS WITH $name + ' 0'
WITH node WHERE size(node.name) = size($name) + 5
WITH node ORDER BY node.papers DESC, node.id LIMIT $limit
RETURN collect(node {.id, .name}) AS answer

// name: named
CALL () {
  MATCH (node:`$label` {id: $text}) RETURN node
  UNION
  MATCH (node:`$label` {name: $text}) RETURN node ORDER BY node.id LIMIT $limit
}
RETURN collect(node {.id, .name, .papers, .kind}) AS answer

// name: search
CALL db.index.fulltext.queryNodes($index, $query, {limit: $limit}) YIELD node, score
WITH node ORDER BY score DESC, node.papers DESC, node.id
RETURN collect(node {.id, .name, .papers, .kind}) AS answer
