// A run's results, written beside the published ones and deleted by run id alone.

// name: topic_handles
MATCH (:TapModel {id: $model})-[:DEFINES]->(topic)
RETURN id(topic) AS handle ORDER BY topic.id

// name: recorded
// A batch notes which relationships it made, in the same transaction.
`$create`
WITH collect(id(result)) AS ids
CREATE (:TapBatch {run: $run, ids: ids})
RETURN size(ids) AS done

// name: create_influences
UNWIND range(0, size($mu) - 1) AS k
MATCH (influencer) WHERE id(influencer) = $influencer[k]
MATCH (follower) WHERE id(follower) = $follower[k]
CREATE (influencer)-[result:INFLUENCES {topic: $topic[k], mu: $mu[k], run: $run}]->(follower)

// name: create_memberships
UNWIND range(0, size($node) - 1) AS k
MATCH (topic) WHERE id(topic) = $topic[k]
MATCH (node) WHERE id(node) = $node[k]
CREATE (node)-[result:HAS_TOPIC {
  run: $run, importance: $importance[k], share: $share[k], own_mu: $own_mu[k], score: $score[k],
  candidates: $candidates[k], followers: $followers[k]
}]->(topic)

// name: create_summary
MATCH (run:TapRun {id: $run})
MATCH (topic) WHERE id(topic) = $topic
CREATE (run)-[solved:SOLVED]->(topic)
SET solved = $summary
RETURN count(*) AS done

// name: batches
MATCH (batch:TapBatch {run: $old_run}) RETURN collect(id(batch))

// name: delete
// Neo4j reuses ids, so one is only a hint: the type and the run decide.
UNWIND ids AS id
MATCH ()-[result:INFLUENCES|HAS_TOPIC]->() WHERE id(result) = id AND result.run = $old_run
DELETE result
RETURN count(*) AS deleted

// name: delete_batch
MATCH (batch:TapBatch {run: $old_run}) WHERE id(batch) = $batch
WITH batch, batch.ids AS ids
CALL (ids) { `$delete` }
CALL (ids, deleted) {
  MATCH (old:TapRun {id: $old_run}) WHERE deleted < size(ids) SET old.has_strays = true
}
DELETE batch
RETURN count(*) AS done

// name: strays
// Merging nodes or copying a database gives relationships other ids. Only then is all searched.
RETURN CASE WHEN EXISTS { (:TapRun {id: $old_run, has_strays: true}) }
  THEN COLLECT {
    MATCH ()-[result:INFLUENCES|HAS_TOPIC {run: $old_run}]->() RETURN id(result) LIMIT 1000000
  }
  ELSE [] END

// name: delete_strays
WITH $ids AS ids
CALL (ids) { `$delete` }
RETURN size(ids) AS done

// name: delete_summaries
MATCH (run:TapRun {id: $old_run})
CALL (run) { MATCH (run)-[solved:SOLVED]->() DELETE solved }
REMOVE run.has_results, run.has_strays
RETURN count(*) AS done
