// Who influences Lunar Flamingo on topic 0?
//
// The examples ask about the network that `tap demo` makes. For another, change 'demo' and
// :demo_Node. Each filters on the published run, because a rerun's results stand beside the old
// ones until they are whole.
MATCH (net:TapNetwork {name: 'demo'})
MATCH (influencer)-[i:INFLUENCES {topic: 0, run: net.run}]->(follower:demo_Node {name: 'Lunar Flamingo'})
RETURN influencer.name AS name, influencer.id AS id, i.mu AS mu
ORDER BY mu DESC, id
