// Who leads data mining?
// A score is the votes of a node's followers, who have one vote each.
MATCH (net:TapNetwork {name: 'demo'})
MATCH (node)-[has:HAS_TOPIC {run: net.run}]->(:TapTopic {label: 'data mining'})
WHERE has.score > 0
RETURN node.name AS leader, has.score AS score, has.followers AS followers
ORDER BY score DESC, node.id
LIMIT 10
