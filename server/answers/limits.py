"""How much one question may ask for."""

MOST_PATHS = 10
DEEPEST = 5
"""Steps from the centre of a subgraph."""
MOST_TOPICS = 20
"""In one comparison."""
