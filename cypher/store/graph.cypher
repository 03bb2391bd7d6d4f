// Nodes and links, in bulk.
//
// Values travel as parallel lists, and nodes as id(): both are several times faster than a map or
// a record for each row. Such a "handle" is good only while the lease is held, and is never stored.
// `$properties` is a map with the k-th value of each list.

// name: handles
MATCH (node:`$label`) RETURN collect(id(node)) AS handles

// name: read_nodes
// `$columns` collects each property. A missing value is [null], because collect skips nulls.
UNWIND $handles AS handle
MATCH (node) WHERE id(node) = handle
RETURN collect(handle) AS handle, `$columns`

// name: linked_ids
UNWIND $handles AS handle
MATCH (node) WHERE id(node) = handle AND EXISTS { (node)-[:`$link`]-() }
RETURN collect(node.id) AS id

// name: read_links
UNWIND $handles AS handle
MATCH (follower)-[link:`$link`]->(influencer) WHERE id(follower) = handle
RETURN collect(handle), collect(id(influencer)), collect(coalesce(link.`$weight`, 1.0))

// name: count_links
// Answered from Neo4j's own counts.
MATCH (:`$label`)-[:`$link`]->() RETURN count(*)

// name: create_nodes
UNWIND range(0, size($id) - 1) AS k
CREATE (:`$label` `$properties`)
RETURN count(*) AS done

// name: update_nodes
UNWIND range(0, size($handle) - 1) AS k
MATCH (node) WHERE id(node) = $handle[k]
SET node += `$properties`
RETURN count(*) AS done

// name: create_links
UNWIND range(0, size($weight) - 1) AS k
MATCH (follower) WHERE id(follower) = $follower[k]
MATCH (influencer) WHERE id(influencer) = $influencer[k]
CREATE (follower)-[:`$link` {`$weight`: $weight[k]}]->(influencer)
RETURN count(*) AS done

// name: reweigh_links
UNWIND range(0, size($weight) - 1) AS k
MATCH (follower) WHERE id(follower) = $follower[k]
MATCH (influencer) WHERE id(influencer) = $influencer[k]
MATCH (follower)-[link:`$link`]->(influencer)
SET link.`$weight` = $weight[k]
RETURN count(DISTINCT k) AS done

// name: unlink
UNWIND range(0, size($follower) - 1) AS k
MATCH (follower) WHERE id(follower) = $follower[k]
MATCH (influencer) WHERE id(influencer) = $influencer[k]
CALL (follower, influencer) { MATCH (follower)-[link:`$link`]->(influencer) DELETE link }
RETURN count(*) AS done

// name: delete_links
UNWIND $handles AS handle
MATCH (node)-[link:`$link`]->() WHERE id(node) = handle
WITH link LIMIT $limit
DELETE link
RETURN count(*) AS done

// name: delete_nodes
UNWIND $handles AS handle
MATCH (node:`$label`) WHERE id(node) = handle
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS done
