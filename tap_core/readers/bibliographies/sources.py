"""What a database leaves in its records, in whichever format it saves them."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"(?:^|\s|doi: ?|doi\.org/|doi\.(?:acm|ieeecomputersociety)\.org/)(10\.\d+/\S+)")
_EID = re.compile(r"\beid=(2-s2\.0-\d+)")


def doi_in(links: str) -> str | None:
    found = _DOI.search(links)
    return unquote(found[1]) if found else None


def scopus_id(links: str) -> str | None:
    found = _EID.search(links)
    return found[1] if found else None
