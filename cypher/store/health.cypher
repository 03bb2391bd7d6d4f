// The state of the database as a whole.

// name: runs_by_state
UNWIND ['queued', 'running', 'done', 'failed', 'cancelled'] AS state
RETURN state, COUNT { (:TapRun {state: state}) } AS runs

// name: has_data
RETURN EXISTS { (:!TapStore) } AS present

// name: outdate_views
// A restore turns revisions back, so a server could meet again the one that it remembers.
MATCH (net:TapNetwork) SET net.revision = timestamp()
