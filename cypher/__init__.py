"""The schema, the statements of the store and the examples for analysts, as .cypher files."""
