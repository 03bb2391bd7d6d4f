// A network's nodes and links, in bulk.
//
// Values travel as parallel lists, and nodes as id(): both are several times faster than a map or
// a record for each row. Such a "handle" is good only while the lease is held, and is never stored.

// name: handles
MATCH (node:`$label`) RETURN collect(id(node)) AS handles

// name: read_nodes
UNWIND $handles AS handle
MATCH (node) WHERE id(node) = handle
RETURN collect(handle) AS handle, collect(node.id) AS id,
       CASE WHEN $names THEN collect(coalesce(node.name, node.id)) END AS name

// name: linked_ids
UNWIND $handles AS handle
MATCH (node) WHERE id(node) = handle AND EXISTS { (node)-[:`$link`]-() }
RETURN collect(node.id) AS id

// name: read_links
UNWIND $handles AS handle
MATCH (follower)-[link:`$link`]->(influencer) WHERE id(follower) = handle
RETURN collect(handle), collect(id(influencer)), collect(coalesce(link.weight, 1.0))

// name: create_nodes
UNWIND range(0, size($id) - 1) AS k
CREATE (:`$label` {id: $id[k], name: $name[k]})
RETURN count(*) AS done

// name: rename_nodes
UNWIND range(0, size($handle) - 1) AS k
MATCH (node) WHERE id(node) = $handle[k]
SET node.name = $name[k]
RETURN count(*) AS done

// name: create_links
UNWIND range(0, size($weight) - 1) AS k
MATCH (follower) WHERE id(follower) = $follower[k]
MATCH (influencer) WHERE id(influencer) = $influencer[k]
CREATE (follower)-[:`$link` {weight: $weight[k]}]->(influencer)
RETURN count(*) AS done

// name: reweigh_links
UNWIND range(0, size($weight) - 1) AS k
MATCH (follower) WHERE id(follower) = $follower[k]
MATCH (influencer) WHERE id(influencer) = $influencer[k]
MATCH (follower)-[link:`$link`]->(influencer)
SET link.weight = $weight[k]
RETURN count(DISTINCT k) AS done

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
