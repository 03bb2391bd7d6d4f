// Runs, and the lease by which one run at a time holds a dataset.

// name: next_id
// An id is the time in seconds, or the next free number. Below 2^35 it packs into one record
// with the other properties of INFLUENCES.
MATCH (store:TapStore {id: 0})
SET store.locked = datetime()
WITH store
SET store.last_id = CASE WHEN store.last_id < timestamp() / 1000
                          THEN timestamp() / 1000 ELSE store.last_id + 1 END
RETURN store.last_id

// name: create
CREATE (run:TapRun {state: 'running', created: datetime(), started: datetime(), heartbeat: datetime()})
SET run += $properties
RETURN run {.*} AS run

// name: list
MATCH (run:TapRun)
WHERE all(key IN keys($wanted) WHERE run[key] = $wanted[key])
RETURN run {.*} AS run
ORDER BY run.id DESC

// name: holders
MATCH (data:TapDataset), (run:TapRun {id: data.holder})
RETURN run {.*, silence: duration.inSeconds(run.heartbeat, datetime()).seconds} AS run

// name: acquire
// Succeeds only if the holder is still the one that the caller saw. Deleting a holder's writers
// waits for its batches in flight, and refuses any later one.
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE coalesce(data.holder, 0) = $previous
MATCH (run:TapRun {id: $run}) WHERE run.state = 'running'
OPTIONAL MATCH (previous:TapRun {id: $previous})
SET data.holder = $run,
    run.recoveries = CASE run.kind WHEN 'recover' THEN coalesce(previous.recoveries, 0) + 1 END
WITH run
CALL () { MATCH (writer:TapWriter {dataset: $dataset}) DELETE writer }
CALL () {
  UNWIND range(0, $lanes - 1) AS lane
  CREATE (:TapWriter {dataset: $dataset, run: $run, lane: lane, open: true})
}
RETURN run.id

// name: beat
MATCH (run:TapRun {id: $run})
SET run += $changes, run.heartbeat = datetime()
RETURN run.state <> 'done' AND coalesce(run.cancel, run.over, false)

// name: update
MATCH (run:TapRun {id: $run}) SET run += $changes

// name: publish
// The results and the topics that they are on change together. Networks on other topics are stale.
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE data.holder = $run
MATCH (run:TapRun {id: $run})
SET run.locked = true
WITH data, run WHERE run.state = 'running' AND run.cancel IS NULL
MATCH (net:TapNetwork {name: run.network})
SET net.run = $run, net.stale = false, data.model = run.model, data.changed = false,
    run += $summary, run.state = 'done', run.finished = datetime()
WITH run
CALL (run) {
  MATCH (other:TapNetwork {dataset: $dataset}), (its:TapRun {id: other.run})
  WHERE its.model <> run.model
  SET other.stale = true
}
RETURN run.id

// name: drain
MATCH (writer:TapWriter {run: $run}) SET writer.locked = true

// name: end
// Whatever stops a run that has been cancelled, the cancellation is the reason.
MATCH (run:TapRun {id: $run})
SET run.locked = true
WITH run
CALL (run) {
  WITH run WHERE run.state = 'running'
  SET run += $failure, run.finished = datetime(),
      run.state = CASE WHEN run.cancel AND $state <> 'done' THEN 'cancelled' ELSE $state END
}
RETURN run.state

// name: release
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE data.holder = $run
REMOVE data.holder
WITH data
MATCH (writer:TapWriter {run: $run}) DELETE writer

// name: forget
MATCH (run:TapRun) WHERE run.id IN $runs DETACH DELETE run

// name: delete_network
// Its history goes with it, but for the jobs that someone may still be following.
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE data.holder = $run
CALL () { MATCH (net:TapNetwork {name: $name}) DELETE net }
CALL (data) {
  MATCH (run:TapRun {network: $name, over: true})
  WHERE run.submitted IS NULL AND run.workspace <> coalesce(data.staged, '')
  DETACH DELETE run
}
RETURN data.name

// name: delete_dataset
MATCH (data:TapDataset {name: $dataset})
SET data.locked = datetime()
WITH data WHERE data.holder = $run
CALL () { MATCH (writer:TapWriter {dataset: $dataset}) DELETE writer }
CALL () {
  MATCH (run:TapRun {dataset: $dataset})
  WHERE run.submitted IS NULL AND (run.over OR (run.id = $run AND run.cancel IS NULL))
  DETACH DELETE run
}
CALL () { MATCH (net:TapNetwork {dataset: $dataset}) DELETE net }
DELETE data
RETURN $dataset

// name: fenced
// Every bulk write goes in place of `$body`. Each lane locks a writer of its own: one lock for
// the whole run would make the lanes commit in turn.
MATCH (writer:TapWriter {run: $run, lane: $lane})
SET writer.locked = true
WITH writer WHERE writer.open
CALL () {
`$body`
}
RETURN done
