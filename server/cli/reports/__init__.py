"""Each answer as text for a reader. `--json` takes none of these paths."""
