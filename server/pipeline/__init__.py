"""Everything that changes a network: file → table → Neo4j → arrays → scores → Neo4j."""
