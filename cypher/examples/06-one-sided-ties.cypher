// Between which pairs does influence on topic 0 run most clearly one way?
// Followers with one candidate are left out: their mu is high for want of a choice.
MATCH (net:TapNetwork {name: 'demo'})
MATCH (follower)-[has:HAS_TOPIC {run: net.run}]->(:TapTopic {id: 0})
WHERE has.candidates > 1
MATCH (influencer)-[there:INFLUENCES {topic: 0, run: net.run}]->(follower)
MATCH (follower)-[back:INFLUENCES {topic: 0, run: net.run}]->(influencer)
RETURN influencer.name AS influencer, follower.name AS follower, there.mu AS mu, back.mu AS reverse_mu
ORDER BY mu - reverse_mu DESC, influencer, follower
LIMIT 10
