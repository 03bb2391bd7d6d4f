"""How each vendor's table differs from a plain one. Headings are as `keyword` spells them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Dialect:
    name: str
    marks: tuple[str, ...] = ()
    """Each is a set of headings that, together, only this vendor writes."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """For each field, the headings to try before the usual ones."""
    separator: str | None = ";"
    """Between authors. None leaves it to be judged from the cells."""
    id: tuple[str, str] | None = None
    """A pattern and its replacement, so that an id is spelt as in the vendor's other formats."""
    author_prefix: str = ""
    reference: str | None = None
    """The pattern of an id among the references."""
    spill: str | None = None
    """The heading after which some rows have fields that the header lacks."""


PLAIN = Dialect("a table of papers", separator=None)
WEB_OF_SCIENCE = Dialect(
    "Web of Science", ("au ti pt", "au ti py", "af ti", "ut ti", "ut articletitle")
)

DIALECTS = (
    WEB_OF_SCIENCE,
    Dialect(
        "Scopus",
        ("eid title", "authorsid sourcetitle"),
        {"id": "eid", "tags": "authorkeywords indexkeywords"},
        separator=",",
        author_prefix="scopus:",
        spill="fundingtext",
    ),
    Dialect(
        "Dimensions",
        ("publicationid pubyear", "dimensionsurl title"),
        {
            "venue": "sourcetitle sourcetitleanthologytitle anthologytitle",
            "tags": "fieldsofresearch forcategories meshterms",
            "references": "publicationidsofcitedreferences",
        },
        reference=r"pub\.[0-9]+",
    ),
    Dialect("Lens", ("lensid title",), {"id": "lensid", "tags": "keywords fieldsofstudy"}),
    Dialect(
        "IEEE Xplore",
        ("documenttitle documentidentifier", "documenttitle ieeeterms"),
        {"tags": "authorkeywords ieeeterms"},
    ),
    Dialect("PubMed", ("pmid journalbook",), {"id": "pmid"}, separator=",", id=("^", "pmid:")),
    Dialect(
        "Zotero",
        ("itemtype manualtags", "itemtype abstractnote"),
        {"tags": "manualtags automatictags"},
    ),
    Dialect(
        "OpenAlex",
        ("authorshipsauthordisplayname", "authorshipsrawauthorname"),
        {
            "title": "displayname",
            "authors": "authorshipsauthordisplayname authorshipsrawauthorname",
            "author_ids": "authorshipsauthorid",
            "orcids": "authorshipsauthororcid",
            "venue": "primarylocationsourcedisplayname",
            "tags": "keywordsdisplayname topicsdisplayname primarytopicdisplayname",
        },
        separator="|",
        id=("^https://openalex.org/", ""),
        author_prefix="openalex:",
        reference=r"W[0-9]+",
    ),
)

WEB_OF_SCIENCE_TAGS = {
    "authors": "AU",
    "authorfullnames": "AF",
    "groupauthors": "CA",
    "articletitle": "TI",
    "sourcetitle": "SO",
    "authorkeywords": "DE",
    "keywordsplus": "ID",
    "abstract": "AB",
    "orcids": "OI",
    "researcherids": "RI",
    "citedreferences": "CR",
    "publicationyear": "PY",
    "earlyaccessdate": "EA",
    "doi": "DI",
    "volume": "VL",
    "startpage": "BP",
    "ut": "UT",
}
"""Its workbooks spell out the tags."""
