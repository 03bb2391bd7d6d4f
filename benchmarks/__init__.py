"""Speed and accuracy, side by side with the plain ways. docs/benchmarks.md has the figures."""
