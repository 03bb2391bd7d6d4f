"""Files in, tables out. Bad input raises `InputError` with the file, the line and the cause."""

from .aliases import read_aliases
from .edges import read_edges
from .node_columns import read_node_categories, read_node_texts
from .papers import is_bibliography, read_catalogue, read_papers
from .reports import EdgeReport, PaperReport, Skip, TopicReport
from .topics import check_coverage, read_topics

__all__ = [
    "EdgeReport",
    "PaperReport",
    "Skip",
    "TopicReport",
    "check_coverage",
    "is_bibliography",
    "read_aliases",
    "read_catalogue",
    "read_edges",
    "read_node_categories",
    "read_node_texts",
    "read_papers",
    "read_topics",
]
