"""Everything with state: the database, the pipeline, the answers, the CLI and the API."""
