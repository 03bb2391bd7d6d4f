// Who competes with Lunar Flamingo for the same followers on topic 0?
MATCH (net:TapNetwork {name: 'demo'})
MATCH (node:demo_Node {name: 'Lunar Flamingo'})-[own:INFLUENCES {topic: 0, run: net.run}]->(follower),
      (influencer)-[theirs:INFLUENCES {topic: 0, run: net.run}]->(follower)
RETURN influencer.name AS rival, count(*) AS shared,
       count(CASE WHEN theirs.mu > own.mu THEN 1 END) AS won_by_rival
ORDER BY shared DESC, rival
LIMIT 10
