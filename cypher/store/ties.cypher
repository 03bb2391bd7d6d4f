// What evidence, subgraphs and periods read. Each runs inside answers.checked.

// name: pairs
// The weight of an undirected link may be stored either way round.
UNWIND $pairs AS pair
MATCH (influencer:`$label` {id: pair[0]})
MATCH (follower:`$label` {id: pair[1]})
RETURN collect({
  influencer: influencer {.id, .name, .papers, .kind, topics: COLLECT {
    MATCH (influencer)-[has:HAS_TOPIC {run: $run}]->(topic)
    RETURN has {.importance, .share, id: topic.id}
  }},
  follower: follower {.id, .name, .papers, .kind, topics: COLLECT {
    MATCH (follower)-[has:HAS_TOPIC {run: $run}]->(topic)
    RETURN has {.importance, .share, .own_mu, .candidates, id: topic.id}
  }},
  forth: COLLECT {
    MATCH (influencer)-[arc:INFLUENCES {run: $run}]->(follower) RETURN [arc.topic, arc.mu]
  },
  back: COLLECT {
    MATCH (follower)-[arc:INFLUENCES {run: $run}]->(influencer) RETURN [arc.topic, arc.mu]
  },
  weights: COLLECT {
    MATCH (follower)-[link:`$link`]->(influencer) RETURN coalesce(link.`$weight`, 1.0) AS weight
    UNION ALL
    MATCH (influencer)-[link:`$link`]->(follower) WHERE NOT $directed
    RETURN coalesce(link.`$weight`, 1.0) AS weight
  }
}) AS answer

// name: arcs
// `$node` is the influencer or the follower.
UNWIND $weighted AS each
MATCH (`$node`:`$label` {id: each[0]})
MATCH (influencer)-[arc:INFLUENCES {run: $run, topic: $topic}]->(follower)
WITH influencer, follower, arc.mu AS mu, each[1] * arc.mu AS strength
ORDER BY strength DESC, influencer.id, follower.id LIMIT $limit
RETURN collect([influencer.id, follower.id, mu]) AS answer

// name: returning
MATCH (:TapRun {id: $run})-[:SOLVED]->(:TapTopic {id: $topic})<-[:HAS_TOPIC {run: $run}]-(node)
WHERE node.papers > 1
WITH node LIMIT $limit
RETURN count(node) AS answer

// name: years
MATCH (paper:`$paper`) WHERE paper.year IS NOT NULL AND NOT coalesce(paper.stub, false)
WITH paper.year AS year, count(*) AS papers ORDER BY year
RETURN collect([year, papers]) AS answer
