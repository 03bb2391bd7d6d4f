// What the walks along influence start from. It runs inside answers.checked.

// name: importance
UNWIND $handles AS handle
MATCH (node)-[has:HAS_TOPIC {run: $run}]->(topic) WHERE id(node) = handle
RETURN {node: collect(handle), topic: collect(topic.id), importance: collect(has.importance)} AS answer
