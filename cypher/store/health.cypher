// The state of the database as a whole.

// name: runs_by_state
UNWIND ['queued', 'running', 'done', 'failed', 'cancelled'] AS state
RETURN state, COUNT { (:TapRun {state: state}) } AS runs

// name: has_data
RETURN EXISTS { (:!TapStore) } AS present
