// The queue of jobs. A run is `over` once its process has nothing more to do for it.

// name: locked
// Changes to the queue go in place of `$body`, and so happen one at a time.
MATCH (store:TapStore {id: 0})
SET store.locked = datetime()
WITH store
CALL () {
`$body`
}
RETURN answer

// name: waiting
MATCH (run:TapRun {state: 'queued', changing: $changing}) RETURN count(run) AS waiting

// name: add
CALL () {
`$waiting`
}
WITH waiting WHERE waiting < $most
CREATE (run:TapRun {created: datetime(), state: 'queued', submitted: true, attempt: 1})
SET run += $properties
RETURN run {.*} AS answer

// name: next
// Changes to one dataset go in order. Jobs that only read are short, and someone waits for them.
MATCH (run:TapRun {state: 'queued'})
WHERE NOT run.changing OR NOT EXISTS {
  MATCH (other:TapRun {dataset: run.dataset, changing: true})
  WHERE other.over IS NULL
    AND (other.state <> 'queued' OR coalesce(other.job, other.id) < coalesce(run.job, run.id))
}
RETURN run ORDER BY run.changing, coalesce(run.job, run.id) LIMIT 1

// name: claim
CALL () {
`$next`
}
SET run += $executor, run.state = 'running', run.started = datetime(), run.heartbeat = datetime()
RETURN run {.*} AS answer

// name: find
MATCH (named:TapRun) WHERE $job IN [named.id, named.job]
MATCH (run:TapRun) WHERE coalesce(run.job, run.id) = coalesce(named.job, named.id)
WITH run ORDER BY run.id DESC LIMIT 1
RETURN run {.*, silence: duration.inSeconds(run.heartbeat, datetime()).seconds} AS run

// name: list
MATCH (run:TapRun) WHERE run.state <> 'retried' AND run.network = coalesce($network, run.network)
WITH run ORDER BY coalesce(run.job, run.id) DESC LIMIT $limit
RETURN run {.*, silence: duration.inSeconds(run.heartbeat, datetime()).seconds} AS run

// name: unfinished
MATCH (run:TapRun) WHERE run.over IS NULL
WITH run ORDER BY coalesce(run.job, run.id)
RETURN run {
  .*, report: null, input: null, silence: duration.inSeconds(run.heartbeat, datetime()).seconds
} AS run

// name: database_id
CALL db.info() YIELD id RETURN toLower(id)

// name: needs_uploads
RETURN EXISTS {
  MATCH (run:TapRun {uploads: $folder}) WHERE run.state IN ['queued', 'running']
} AS answer

// name: cancel
// Half a removal is of no use to anyone. The run's lock settles a race with `runs.publish`.
MATCH (run:TapRun) WHERE coalesce(run.job, run.id) = $job
SET run.locked = true
WITH run
WHERE run.state = 'queued' OR (run.state = 'running' AND NOT run.kind IN ['drop', 'recover'])
SET run.cancel = true
WITH run
CALL (run) {
  WITH run WHERE run.state = 'queued'
  SET run.state = 'cancelled', run.finished = datetime(), run.over = true
}
RETURN run.id AS answer

// name: requeue
MATCH (run:TapRun {id: $run})
SET run.locked = true
WITH run WHERE run.state = 'running' AND run.cancel IS NULL
CREATE (again:TapRun {state: 'queued', submitted: true})
SET again += run {.created, .settings, .input, .uploads, .report}, again += $again,
    run.state = 'retried', run.finished = datetime()
RETURN again.id AS answer

// name: expire
MATCH (run:TapRun {over: true})
WHERE run.finished < datetime() - duration({hours: $hours})
  AND (NOT run.changing OR NOT EXISTS { (:TapDataset {name: run.dataset}) })
DETACH DELETE run
