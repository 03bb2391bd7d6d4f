// Which important people on topic 0 follow nobody, although they have candidates?
// An own_mu above one half makes a node its own representative.
MATCH (net:TapNetwork {name: 'demo'})
MATCH (node)-[has:HAS_TOPIC {run: net.run}]->(:TapTopic {id: 0})
WHERE has.own_mu > 0.5
RETURN node.name AS name, has.own_mu AS own_mu, has.candidates AS candidates
ORDER BY has.importance DESC, node.id
LIMIT 10
