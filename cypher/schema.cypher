// Constraints and indexes. `$label` stands for a network's node label, as in store/.

// name: unique_store
CREATE CONSTRAINT tap_store IF NOT EXISTS FOR (store:TapStore) REQUIRE store.id IS UNIQUE

// name: unique_dataset
CREATE CONSTRAINT tap_dataset IF NOT EXISTS FOR (data:TapDataset) REQUIRE data.name IS UNIQUE

// name: unique_network
CREATE CONSTRAINT tap_network IF NOT EXISTS FOR (net:TapNetwork) REQUIRE net.name IS UNIQUE

// name: unique_run
CREATE CONSTRAINT tap_run IF NOT EXISTS FOR (run:TapRun) REQUIRE run.id IS UNIQUE

// name: has_store
RETURN EXISTS { (:TapStore) } AS present

// name: create_store
MERGE (store:TapStore {id: 0}) ON CREATE SET store.last_id = 0

// name: index_ids
CREATE CONSTRAINT `$label_id` IF NOT EXISTS FOR (node:`$label`) REQUIRE node.id IS UNIQUE

// name: index_names
CREATE INDEX `$label_name` IF NOT EXISTS FOR (node:`$label`) ON (node.name)

// name: index_words
CREATE FULLTEXT INDEX `$label_words` IF NOT EXISTS FOR (node:`$label`) ON EACH [node.name, node.id]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}}

// name: drop_ids
DROP CONSTRAINT `$label_id` IF EXISTS

// name: drop_names
DROP INDEX `$label_name` IF EXISTS

// name: drop_words
DROP INDEX `$label_words` IF EXISTS
