"""The JSON of known sources, put under the plain names of a paper's fields."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .json_fields import as_list, as_text, from_inverted_index
from .sources import doi_in

Paper = dict[str, Any]

_OPENALEX = "https://openalex.org/"
_AMINER_EXTRAS = {"n_citation", "indexed_abstract", "fos"}
_UNKNOWN_AUTHOR = "A9999999999"  # OpenAlex files everyone whom it could not identify under this.


class Source(NamedTuple):
    name: str
    fits: Callable[[Paper], bool]
    flatten: Callable[[Paper], Paper] | None = None
    author_prefix: str = ""


def find_source(papers: Iterable[Paper]) -> Source:
    papers = list(papers)
    return next((each for each in _SOURCES if any(map(each.fits, papers))), PLAIN)


def value_at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _is_openalex(work: Paper) -> bool:
    own_id = str(work.get("id")).startswith(f"{_OPENALEX}W") and "authors" not in work
    return own_id or "authorships" in work


def _openalex(work: Paper) -> Paper:
    names, ids, orcids = [], [], []
    for authorship in work.get("authorships") or ():
        author = authorship.get("author") or {}
        names.append(author.get("display_name") or authorship.get("raw_author_name") or "")
        known = (author.get("id") or "").removeprefix(_OPENALEX)
        ids.append(f"openalex:{known}" if known and known != _UNKNOWN_AUTHOR else "")
        orcids.append(author.get("orcid") or "")
    index = work.get("abstract_inverted_index")
    subjects = [*(work.get("topics") or ()), *(work.get("keywords") or ())]
    return {
        "id": (work.get("id") or "").removeprefix(_OPENALEX),
        "doi": work.get("doi"),
        "title": work.get("title") or work.get("display_name"),
        "abstract": _abstract(index) if index else work.get("abstract"),
        "venue": value_at(work, "primary_location", "source", "display_name")
        or value_at(work, "host_venue", "display_name"),
        "year": work.get("publication_year") or work.get("publication_date"),
        "volume": value_at(work, "biblio", "volume"),
        "pages": value_at(work, "biblio", "first_page"),
        "authors": names,
        "author_ids": ids,
        "orcids": orcids,
        "references": [id.removeprefix(_OPENALEX) for id in work.get("referenced_works") or ()],
        # A concept's ancestors are listed with a score of 0, though they do not fit.
        "tags": [
            subject.get("display_name") or subject.get("keyword") or ""
            for subject in subjects or work.get("concepts") or ()
            if subject.get("score") != 0
        ],
    }


def _abstract(index: Paper) -> str:
    return from_inverted_index(index["InvertedIndex"] if "IndexLength" in index else index)


def _is_semantic_scholar(paper: Paper) -> bool:
    if not {"externalIds", "externalids", "corpusId", "corpusid", "s2Url"}.isdisjoint(paper):
        return True
    return len(str(paper.get("paperId"))) == 40


def _semantic_scholar(paper: Paper) -> Paper:
    external = paper.get("externalIds") or paper.get("externalids") or {}
    number = paper.get("corpusId") or paper.get("corpusid")
    fields = paper.get("s2FieldsOfStudy") or paper.get("s2fieldsofstudy") or []
    return {
        "id": paper.get("paperId") or paper.get("id") or (number and f"CorpusId:{number}"),
        "doi": external.get("DOI") or paper.get("doi"),
        "title": paper.get("title"),
        "abstract": paper.get("abstract") or paper.get("paperAbstract"),
        "venue": paper.get("venue") or value_at(paper, "journal", "name"),
        "year": paper.get("year") or paper.get("publicationDate"),
        "volume": value_at(paper, "journal", "volume"),
        "pages": value_at(paper, "journal", "pages"),
        "authors": paper.get("authors"),
        "references": paper.get("references") or paper.get("outCitations"),
        "tags": [*(paper.get("fieldsOfStudy") or ()), *fields],
    }


def _is_csl(item: Paper) -> bool:
    if "authors" in item or "references" in item:
        return False
    dated = isinstance(item.get("issued"), dict) or "citation-key" in item
    named = any(value_at(author, "family") for author in as_list(item.get("author")))
    return dated or ("type" in item and (named or "container-title" in item))


def _csl(item: Paper) -> Paper:
    """Crossref's own records are CSL too. An `id` is a citation key, and so is left out."""
    issued = item.get("issued") or item.get("published")
    if isinstance(issued, dict):
        dates = as_list(issued.get("date-parts")) or [[]]
        issued = _first(dates[0]) or issued.get("raw") or issued.get("literal")
    keywords = item.get("keyword") or item.get("subject") or item.get("categories") or []
    if isinstance(keywords, str):
        keywords = keywords.split(";" if ";" in keywords else ",")
    return {
        "id": item.get("PMID") and f"pmid:{item['PMID']}",
        "doi": item.get("DOI") or item.get("doi") or doi_in(as_text(item.get("URL")) or ""),
        "title": _first(item.get("title")),
        "abstract": item.get("abstract"),
        "venue": _first(item.get("container-title") or item.get("event-title")),
        "year": issued,
        "volume": item.get("volume"),
        "pages": item.get("page"),
        "authors": item.get("author"),
        "references": [*filter(None, map(_crossref_reference, item.get("reference") or ()))],
        "tags": [keyword.strip() for keyword in keywords],
    }


def _crossref_reference(cited: Paper) -> str:
    described = (cited.get(key) for key in ("author", "article-title", "journal-title", "year"))
    return cited.get("DOI") or cited.get("unstructured") or ", ".join(filter(None, described))


def _first(value: object) -> Any:
    return next(iter(as_list(value)), None)


def _is_aminer(paper: Paper) -> bool:
    return not _AMINER_EXTRAS.isdisjoint(paper)


def _aminer(paper: Paper) -> Paper:
    paper = {key: value for key, value in paper.items() if key not in _AMINER_EXTRAS} | {
        "abstract": paper.get("abstract") or _abstract(paper.get("indexed_abstract") or {}),
        "keywords": paper.get("keywords") or paper.get("fos"),
    }
    if isinstance(venue := paper.get("venue"), dict):
        paper["venue"] = venue.get("raw") or venue.get("name") or venue.get("name_d")
    paper["year"] = paper.get("year") or None  # An unknown one is 0.
    return paper


def _dblp(hit: Paper) -> Paper:
    kept = {key: hit.get(key) for key in ("doi", "title", "year")}
    authors = None if hit.get("type") == "Editorship" else value_at(hit, "authors", "author")
    return kept | {"id": hit.get("key"), "venue": _first(hit.get("venue")), "authors": authors}


PLAIN = Source("JSON", lambda paper: True)
_SOURCES = (
    Source("OpenAlex JSON", _is_openalex, _openalex),
    Source("Semantic Scholar JSON", _is_semantic_scholar, _semantic_scholar, "s2:"),
    Source("AMiner JSON", _is_aminer, _aminer, "aminer:"),
    Source("CSL-JSON", _is_csl, _csl),
    Source(
        "dblp JSON",
        lambda hit: "dblp.org/rec/" in str(hit.get("url")) and "key" in hit,
        _dblp,
        "dblp:",
    ),
)
