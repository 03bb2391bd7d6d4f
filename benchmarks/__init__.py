"""Speed and accuracy. `python -m benchmarks --help` lists them; docs/benchmarks.md has figures."""
