// The strong ties around topic 0's first leaders, as paths to draw.
//
// The explorer's console draws them, and so does Neo4j Browser: `tap db status` gives its address,
// and `tap db env` the password.
MATCH (net:TapNetwork {name: 'demo'})
MATCH (:TapRun {id: net.run})-[solved:SOLVED]->(:TapTopic {id: 0})
UNWIND solved.leaders[..3] AS id
MATCH path = (node:demo_Node {id: id})-[i:INFLUENCES {topic: 0, run: net.run}]->()
WHERE i.mu > 0.5
RETURN path
