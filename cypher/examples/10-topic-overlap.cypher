// Which topics share the most people?
MATCH (net:TapNetwork {name: 'demo'})
MATCH (one:TapTopic)<-[:HAS_TOPIC {run: net.run}]-(node:demo_Node)-[:HAS_TOPIC {run: net.run}]->(other)
WHERE one.id < other.id
RETURN one.label AS one, other.label AS other, count(*) AS people
ORDER BY people DESC, one, other
LIMIT 10
