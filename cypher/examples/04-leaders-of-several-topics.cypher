// Who is among the top ten of more than one topic?
MATCH (net:TapNetwork {name: 'demo'})
MATCH (:TapRun {id: net.run})-[solved:SOLVED]->(topic)
UNWIND solved.leaders[..10] AS id
MATCH (node:demo_Node {id: id})
WITH node, topic ORDER BY topic.id
WITH node, collect(topic.label) AS topics
WHERE size(topics) > 1
RETURN node.name AS leader, topics
ORDER BY size(topics) DESC, leader
