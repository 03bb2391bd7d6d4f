"""The forms in which DOIs, titles and ids are compared."""

import string

import polars as pl

VENDOR = r"^(scopus|openalex|s2|wos|rid|aminer|dblp|dimensions|lens|mag|pmid|ieee|acm|zotero):"

_SIGNS = [sign for sign in f"{string.punctuation} " if sign not in "+#"]
_DOI = r"10\.\d+(?:\.\d+)*/\S+"
_GENERIC = (
    "a|an|and|by|for|from|in|of|on|s|the|this|to|guest|editors?|editorials?|chief|chairs?|general"
    "|program|introduction|introductory|preface|foreword|afterword|epilogue|prologue|welcome"
    "|message|notes?|letters?|reply|response|rejoinder|comments?|commentary|discussion|erratum"
    "|errata|corrigendum|correction|retraction|books?|reviews?|reviewers|received|special|issue"
    "|section|front|back|matter|cover|table|contents|index|authors?|subject|board|committee|title"
    "|page|untitled|no|available|abstracts?|keynote|invited|talk|panel|session|news|obituary"
    "|memoriam|announcements?|acknowledge?ments?|conclusions?|summary|overview|references"
    r"|bibliography|appendix|chapter|volume|part|home|proceedings|papers|call|remarks|\d+"
)


def tidy(text: pl.Expr) -> pl.Expr:
    """On one line, with single spaces; null if nothing is left."""
    untidy = pl.when(text.str.contains(r"[^ -~]|  |^ | $|^$")).then(text)
    bare = untidy.str.replace_all("[\0\xad\u200b\ufeff]", "")  # Invisible, and left by pasting.
    spaced = bare.str.replace_all(r"\s\s+|[^\S ]", " ").str.strip_chars()
    return pl.coalesce(spaced, text).replace("", None)


def orcid_in(text: pl.Expr) -> pl.Expr:
    groups = r"(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])"
    found = text.str.to_uppercase().str.extract(rf"({groups})\W*$")
    return found.str.replace(groups, "$1-$2-$3-$4").replace("0000-0000-0000-0000", None)


def doi_in(text: pl.Expr) -> pl.Expr:
    """The first DOI in a text or an address, or null."""
    bare = text.str.contains(r"^10\.[0-9]+/[-./0-9A-Za-z_]*[0-9A-Za-z]$")  # Most, and quick.
    return pl.coalesce(
        pl.when(bare).then(text).str.to_lowercase(), _doi_among(pl.when(~bare).then(text))
    )


def _doi_among(text: pl.Expr) -> pl.Expr:
    plain = text.str.to_lowercase().str.replace_many(
        ["%2f", "%3c", "%3e", "%28", "%29", "%3a", "%3b", "\\", "{", "}"],
        ["/", "<", ">", "(", ")", ":", ";", "", "", ""],
    )
    found = plain.str.extract(rf"(?:^|[^\d.]|\D\.)({_DOI})").str.strip_chars_end(".,;]\"'")
    unopened = found.str.ends_with(")") & ~found.str.contains("(", literal=True)
    return pl.when(unopened).then(found.str.strip_chars_end(".)")).otherwise(found)


def doi_as_id(text: pl.Expr) -> pl.Expr:
    """The DOI, where the whole text is one."""
    return doi_in(pl.when(text.str.contains(r"(?i)^(doi:? ?|\S*doi\.org/)?10\.\S+$")).then(text))


def is_lasting(id: pl.Expr) -> pl.Expr:
    """Whether an id means the same in every file, as a row's number does not."""
    forms = r"https?://|10\.\d+/|2-s2\.0-|corpusid:|pub\.\d|w\d{7}|(conf|journals)/|[0-9a-f-]{24,}$"
    return id.str.contains(rf"(?i){VENDOR}|^({forms})")


def plain(text: pl.Expr) -> pl.Expr:
    """Lower case, with no accents or markup."""
    bare = text.str.normalize("NFKD").str.to_lowercase().str.replace_many(["&amp;"], ["&"])
    return bare.str.replace_all(r"[\u0300-\u036f]|</?[a-z][a-z:]*>", "")


def title_key(title: pl.Expr) -> pl.Expr:
    """Letters and digits alone. The signs stay that tell C from C++ and C#."""
    # Most titles need no more than the first, which is several times faster.
    simple = title.str.contains(r"^[ -%'-;=-~]*$")
    quick = (
        pl.when(simple).then(title).str.replace_many(_SIGNS, [""] * len(_SIGNS)).str.to_lowercase()
    )
    slow = plain(pl.when(~simple).then(title)).str.replace_all(r"[^\p{L}\p{M}\p{N}+#]+", "")
    return pl.coalesce(quick, slow).replace("", None)


def is_generic(title: pl.Expr) -> pl.Expr:
    """Whether a title, such as "Editorial", is one that many papers have."""
    return title.str.to_lowercase().str.contains(rf"^\W*(?:(?:{_GENERIC})(?:\W+|$))+$")
