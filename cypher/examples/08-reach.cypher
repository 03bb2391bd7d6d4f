// Whose influence on topic 0 reaches furthest, through up to three steps of strong ties?
// A mu above one half marks the follower's representative.
MATCH (net:TapNetwork {name: 'demo'})
MATCH (node)-[:HAS_TOPIC {run: net.run}]->(:TapTopic {id: 0})
MATCH (node)-[i:INFLUENCES WHERE i.run = net.run AND i.topic = 0 AND i.mu > 0.5]->{1,3}(reached)
WHERE reached <> node
RETURN node.name AS name, node.id AS id, count(DISTINCT reached) AS reach
ORDER BY reach DESC, id
LIMIT 10
