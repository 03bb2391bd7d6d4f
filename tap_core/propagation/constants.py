"""The constants of the model. A graph with cycles has many fixed points, so they are part of it."""

TOLERANCE = 1e-3
"""A message this close to its target has settled."""

MAX_ROUNDS = 2000

MIN_SHARE = 0.05
"""By default a node is relevant to a topic that has this much of its importance."""

LARGEST_WEIGHT = 1e250
"""Of a link or an importance, so that no sum of them overflows."""

METHODS = ("tap", "cosine", "sum-product")
"""TAP, and the paper's two baselines."""

ENOUGH_TO_RANK = 10
"""People with more than one paper. Among fewer, the leaders only had the most co-authors."""
