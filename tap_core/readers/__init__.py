"""Files in, tables out. Bad input raises `InputError` with the file, the line and the cause."""

from .edges import read_edges
from .reports import EdgeReport, Skip, TopicReport
from .topics import check_coverage, read_topics

__all__ = ["EdgeReport", "Skip", "TopicReport", "check_coverage", "read_edges", "read_topics"]
