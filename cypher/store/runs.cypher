// Runs, and the lease by which one run at a time holds a network.

// name: create
// An id is the time in seconds, or the next free number. Below 2^35 it packs into one record
// with the other properties of INFLUENCES.
MATCH (store:TapStore {id: 0})
SET store.changed = datetime()
WITH store
SET store.last_run = CASE WHEN store.last_run < timestamp() / 1000
                          THEN timestamp() / 1000 ELSE store.last_run + 1 END
CREATE (run:TapRun {id: store.last_run, created: datetime()})
SET run += $properties
RETURN run {.*} AS run

// name: list
MATCH (run:TapRun)
WHERE ($network IS NULL OR run.network = $network) AND ($state IS NULL OR run.state = $state)
RETURN run {.*} AS run
ORDER BY run.id DESC

// name: holders
MATCH (net:TapNetwork), (run:TapRun {id: net.holder})
RETURN run {.*, silence: duration.inSeconds(run.heartbeat, datetime()).seconds} AS run

// name: acquire
// Succeeds only if the holder is still the one that the caller saw, and nobody has started this
// job. Deleting a holder's writers waits for its batches in flight, and refuses any later one.
MATCH (net:TapNetwork {name: $network})
SET net.changed = datetime()
WITH net WHERE coalesce(net.holder, 0) = $previous
MATCH (run:TapRun {id: $run}) WHERE run.state IN ['new', 'queued']
SET net.holder = $run, run += $process,
    run.state = 'running', run.started = datetime(), run.heartbeat = datetime()
WITH run
CALL () {
  MATCH (previous:TapRun {id: $previous}) WHERE previous.state = 'running'
  SET previous.state = 'failed', previous.error = 'Its process ended or stopped responding.'
}
CALL () { MATCH (writer:TapWriter {network: $network}) DELETE writer }
CALL () {
  UNWIND range(0, $lanes - 1) AS lane
  CREATE (:TapWriter {network: $network, run: $run, lane: lane, open: true})
}
RETURN run.id

// name: beat
MATCH (run:TapRun {id: $run}) SET run.heartbeat = datetime()

// name: update
MATCH (run:TapRun {id: $run}) SET run += $changes

// name: publish
MATCH (net:TapNetwork {name: $network})
SET net.changed = datetime()
WITH net WHERE net.holder = $run
MATCH (run:TapRun {id: $run})
SET net.run = $run, net.stale = false, run += $summary, run.state = 'done', run.finished = datetime()
RETURN run.id

// name: end
// Locking the writers waits for any batch whose caller has lost its connection.
MATCH (run:TapRun {id: $run})
CALL () { MATCH (writer:TapWriter {run: $run}) SET writer.changed = true }
WITH run WHERE run.state IN ['new', 'running']
SET run.state = $state, run.error = $error, run.finished = datetime()

// name: release
MATCH (net:TapNetwork {name: $network})
SET net.changed = datetime()
WITH net WHERE net.holder = $run
REMOVE net.holder
WITH net
MATCH (writer:TapWriter {run: $run}) DELETE writer

// name: forget
MATCH (run:TapRun) WHERE run.id IN $runs DETACH DELETE run

// name: fenced
// Every bulk write goes in place of `$body`. Each lane locks a writer of its own: one lock for
// the whole run would make the lanes commit in turn.
MATCH (writer:TapWriter {run: $run, lane: $lane})
SET writer.changed = true
WITH writer WHERE writer.open
CALL () {
`$body`
}
RETURN done
