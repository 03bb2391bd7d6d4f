// Which pairs swap roles: one leads on one topic, and the other on another?
MATCH (net:TapNetwork {name: 'demo'})
MATCH (node:demo_Node)-[there:INFLUENCES {run: net.run}]->(follower)
MATCH (follower)-[back:INFLUENCES {run: net.run}]->(node)
WHERE there.mu > 0.5 AND back.mu > 0.5 AND there.topic < back.topic
RETURN node.name AS one, there.topic AS leads_on, follower.name AS other, back.topic AS other_leads_on
ORDER BY there.mu * back.mu DESC, one, other
LIMIT 10
