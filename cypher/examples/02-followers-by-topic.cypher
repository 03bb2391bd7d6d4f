// On which topics is Lunar Flamingo followed, and by whom most of all?
MATCH (net:TapNetwork {name: 'demo'})
MATCH (influencer:demo_Node {name: 'Lunar Flamingo'})-[i:INFLUENCES {run: net.run}]->(follower)
MATCH (:TapRun {id: net.run})-[:SOLVED]->(topic:TapTopic {id: i.topic})
WITH topic, follower ORDER BY i.mu DESC, follower.id
RETURN topic.label AS topic, count(*) AS followers, collect(follower.name)[..3] AS strongest
ORDER BY followers DESC, topic
