// The query that the explorer offers for each of its views. They are written to be read, and the
// page puts values in the place of their parameters.

// name: topics
MATCH (net:TapNetwork {name: $network})
MATCH (:TapRun {id: net.run})-[solved:SOLVED]->(topic)
RETURN topic.id AS id, topic.label AS label, topic.words AS words,
       solved.nodes AS nodes, solved.influences AS influences
ORDER BY id

// name: leaders
MATCH (net:TapNetwork {name: $network})
MATCH (:TapRun {id: net.run})-[:SOLVED]->(topic:TapTopic {id: $topic})
MATCH (node)-[has:HAS_TOPIC {run: net.run}]->(topic)
WHERE has.score > 0
RETURN node.id AS id, node.name AS name, has.score AS score, has.followers AS followers
ORDER BY score DESC, id
LIMIT $limit

// name: graph
MATCH (net:TapNetwork {name: $network})
MATCH (:TapRun {id: net.run})-[:SOLVED]->(topic:TapTopic {id: $topic})
MATCH (topic)<-[has:HAS_TOPIC {run: net.run}]-(follower)
MATCH (influencer)-[influence:INFLUENCES {topic: $topic, run: net.run}]->(follower)
MATCH (influencer)-[leads:HAS_TOPIC {run: net.run}]->(topic)
WITH influencer, influence, follower
ORDER BY influence.mu * has.importance * leads.score DESC, influencer.id, follower.id
LIMIT $limit
WHERE influence.mu >= $least
RETURN influencer, influence, follower, influence.mu AS mu

// name: neighbours
MATCH (net:TapNetwork {name: $network})
MATCH (node:`$label` {id: $node})
MATCH (node)-[influence:INFLUENCES {topic: $topic, run: net.run}]-()
WITH startNode(influence) AS influencer, influence, endNode(influence) AS follower
RETURN influencer, influence, follower, influence.mu AS mu
ORDER BY mu DESC

// name: neighbours_over_topics
MATCH (net:TapNetwork {name: $network})
MATCH (node:`$label` {id: $node})
MATCH (node)-[influence:INFLUENCES {run: net.run}]-()
WITH net, startNode(influence) AS influencer, influence, endNode(influence) AS follower
MATCH (follower)-[has:HAS_TOPIC {run: net.run}]->(topic)
WHERE topic.id = influence.topic
RETURN influencer, follower, sum(has.share * influence.mu) AS mu
ORDER BY mu DESC

// name: comparison
MATCH (net:TapNetwork {name: $network})
MATCH (node:`$label` {id: $node})
MATCH (node)-[influence:INFLUENCES {run: net.run}]-()
WHERE influence.topic IN $topics
WITH startNode(influence) AS influencer, influence, endNode(influence) AS follower
RETURN influencer, follower, influence.topic AS topic, influence.mu AS mu
ORDER BY topic, mu DESC

// name: interests
MATCH (net:TapNetwork {name: $network})
MATCH (node:`$label` {id: $node})
MATCH (node)-[has:HAS_TOPIC {run: net.run}]->(topic)
RETURN topic.id AS id, topic.label AS label, has.share AS share, has.own_mu AS own_mu
ORDER BY share DESC, id

// name: evidence
MATCH (net:TapNetwork {name: $network})
MATCH (influencer:`$label` {id: $influencer})
MATCH (follower:`$label` {id: $follower})
MATCH (influencer)-[influence:INFLUENCES {run: net.run}]->(follower),
      (follower)-[has:HAS_TOPIC {run: net.run}]->(topic)
WHERE topic.id = influence.topic
RETURN topic.id AS id, topic.label AS label, influence.mu AS mu, has.share AS share
ORDER BY share * mu DESC, id

// name: paths
MATCH (net:TapNetwork {name: $network})
MATCH (influencer:`$label` {id: $start})
MATCH (follower:`$label` {id: $end})
MATCH path = shortestPath((influencer)-[:INFLUENCES*..6]-(follower))
WHERE all(step IN relationships(path) WHERE step.run = net.run AND step.topic = coalesce($topic, step.topic))
RETURN path

// name: links
UNWIND $nodes AS id
MATCH (node:`$label` {id: id})
MATCH (node)-[link:`$link`]-(other)
RETURN node, link, other
