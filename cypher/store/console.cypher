// Users' own queries. Their transactions carry their time limit as `tap_console`.

// name: under_way
// A transaction is listed until its thread lets go, which may be long after its time-out.
SHOW TRANSACTIONS YIELD metaData, elapsedTime
WHERE metaData.tap_console IS NOT NULL
RETURN elapsedTime.milliseconds / 1000.0 - metaData.tap_console AS overdue
