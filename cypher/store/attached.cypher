// Graphs of the user's own. Nothing here changes their nodes or relationships.

// name: schema
RETURN COLLECT { CALL db.labels() YIELD label RETURN label ORDER BY label } AS labels,
       COLLECT { CALL db.relationshipTypes() YIELD relationshipType AS type RETURN type ORDER BY type } AS types

// name: count_nodes
// This and the next are answered from Neo4j's own counts.
MATCH (:`$name`) RETURN count(*)

// name: count_relationships
MATCH ()-[:`$name`]->() RETURN count(*)

// name: properties
CALL () {
  MATCH (some:`$name`) RETURN some LIMIT 1000
  UNION ALL
  MATCH (some:`$name`) WHERE $wanted <> '' AND some[$wanted] IS NOT NULL RETURN some LIMIT 1
}
UNWIND keys(some) AS key
RETURN DISTINCT key ORDER BY key

// name: without_key
MATCH (some:`$name`) WHERE toStringOrNull(some[$key]) IS NULL
RETURN count(*)

// name: read_values
UNWIND $handles AS handle
MATCH (node) WHERE id(node) = handle
RETURN node.id AS id, node.topics AS topics, node.texts AS texts

// name: links
MATCH (follower:`$label`)-[link:`$link`]->(influencer:`$label`) WHERE follower <> influencer
RETURN count(*) AS links, count(link.`$weight`) AS weighted,
       count(CASE WHEN link.`$weight` IS NOT NULL AND NOT coalesce(
         link.`$weight` IS :: INTEGER | FLOAT AND 0 <= link.`$weight` < Inf, false
       ) THEN 1 END) AS unusable

// name: example
MATCH (follower:`$label`)-[link:`$link`]->(influencer:`$label`) WHERE follower <> influencer
RETURN influencer.name + ' may influence ' + follower.name LIMIT 1

// name: indexes
SHOW INDEXES YIELD name, type, entityType, labelsOrTypes, properties
WHERE entityType = 'NODE'
RETURN name, type, labelsOrTypes AS labels, properties

// name: index_property
CREATE INDEX `$index` IF NOT EXISTS FOR (some:`$name`) ON (some.`$property`)

// name: index_words
// The property that no node has keeps this index apart from any of the user's.
CREATE FULLTEXT INDEX `$index` IF NOT EXISTS FOR (some:`$name`) ON EACH [some.`$property`, some.tap_words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}}

// name: await_index
CALL db.awaitIndex($index, 3600)

// name: drop_index
DROP INDEX `$index` IF EXISTS
