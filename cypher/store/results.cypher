// A run's results, written beside the published ones and deleted by run id alone.

// name: topic_handles
MATCH (:TapModel {id: $model})-[:DEFINES]->(topic)
RETURN id(topic) AS handle ORDER BY topic.id

// name: create_influences
UNWIND range(0, size($mu) - 1) AS k
MATCH (influencer) WHERE id(influencer) = $influencer[k]
MATCH (follower) WHERE id(follower) = $follower[k]
CREATE (influencer)-[:INFLUENCES {topic: $topic, mu: $mu[k], run: $run}]->(follower)
RETURN count(*) AS done

// name: create_memberships
MATCH (topic) WHERE id(topic) = $topic
UNWIND range(0, size($node) - 1) AS k
MATCH (node) WHERE id(node) = $node[k]
CREATE (node)-[:HAS_TOPIC {
  run: $run, importance: $importance[k], share: $share[k], own_mu: $own_mu[k], score: $score[k],
  candidates: $candidates[k], followers: $followers[k]
}]->(topic)
RETURN count(*) AS done

// name: create_summary
MATCH (run:TapRun {id: $run})
MATCH (topic) WHERE id(topic) = $topic
CREATE (run)-[solved:SOLVED]->(topic)
SET solved = $summary
RETURN count(*) AS done

// name: delete
UNWIND $handles AS handle
MATCH (node)-[result:INFLUENCES|HAS_TOPIC]->() WHERE id(node) = handle AND result.run = $old_run
WITH result LIMIT $limit
DELETE result
RETURN count(*) AS done

// name: delete_summaries
MATCH (run:TapRun {id: $old_run})
CALL (run) { MATCH (run)-[solved:SOLVED]->() DELETE solved }
REMOVE run.results_on
RETURN count(*) AS done
