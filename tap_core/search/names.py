"""The ways to rank experts, by name. The command line lists them without loading any."""

from typing import Literal, get_args

Method = Literal["combined", "text", "pagerank", "pri", "tpri"]
METHODS: tuple[Method, ...] = get_args(Method)
DEFAULT_METHOD: Method = "combined"

COAUTHOR_YEARS = 5
"""For how many years a joint paper keeps two people from reviewing each other."""
