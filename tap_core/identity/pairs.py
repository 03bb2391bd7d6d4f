"""The JSON of a likely duplicate, apart so that a web server can name it without Polars."""

from typing_extensions import TypedDict


class LikelyDuplicate(TypedDict):
    """Two people, by id, who may be one."""

    alias: str
    person: str
    alias_name: str
    person_name: str
    alias_papers: int
    person_papers: int
    shared_coauthors: int
    reason: str
