"""Citations given as text, matched to papers by title and year, or else by volume and page."""

import polars as pl

from .keys import is_generic, plain

_YEAR = r"\b(?:1[5-9]|20)\d\d"
_TELLING_TITLE = 25  # Letters. A shorter title may be a journal's name, and needs its author too.
_PLACE = (
    r", v(\d+), p([a-z]?\d+)",  # Web of Science
    r", (\d+)(?: ?\([^)]*\))?, pp?\. ([a-z]?\d+)",  # Scopus
    r"[;,] ?(\d+)(?: ?\([^)]*\))?[:,] ?([a-z]?\d+) ?[-–]",  # Vancouver and APA
)


def described(citations: pl.DataFrame) -> pl.DataFrame:
    """Add to each `text` its `year`, `phrases`, the words of its first `author`, and its `place`:
    year, volume and first page."""
    text = pl.col("plain")
    bare = plain(pl.col("text").str.head(2000)).str.replace_all(r"(doi )?\S*10\.\d{4,}/\S+", "")
    year = pl.coalesce(
        text.str.extract(rf"\(({_YEAR})[a-z]?\)"),
        text.str.extract(rf"^[^,]*, ({_YEAR}),"),
        text.str.extract(rf"[,.] ({_YEAR})[a-z]?(?:[,.;]|$)"),
        text.str.extract(rf"({_YEAR})\b"),
    )
    volume, page = (pl.coalesce(text.str.extract(each, k) for each in _PLACE) for k in (1, 2))
    return citations.with_columns(plain=bare).with_columns(
        year=year.cast(pl.Int32, strict=False),
        phrases=_phrases(text),
        author=_letters(text.str.extract(r"^([^,;(]*)")),
        place=pl.concat_str(year, volume, page, separator=" "),
    )


def by_title(citations: pl.DataFrame, papers: pl.DataFrame) -> pl.DataFrame:
    """The `paper` for each `text` that holds its title and year."""
    titles = papers.drop_nulls(["title", "year"]).filter(~is_generic(pl.col("title")))
    titles = titles.select("paper", "doi", "year", "family", title=_phrases(plain(pl.col("title"))))
    # A title is looked up by its rarest phrase, so that few candidates are compared.
    phrase = pl.col("phrase")
    index = titles.with_columns(phrase=pl.col("title").str.split("|")).explode("phrase")
    index = index.filter(phrase != "").with_columns(uses=pl.len().over("phrase", "year"))
    index = index.sort("uses", -phrase.str.len_bytes().cast(pl.Int32), "phrase")
    index = index.unique("paper", keep="first").filter(
        pl.int_range(pl.len()).over("phrase", "year") < 50
    )
    cited = citations.select(
        "text", "doi", "year", "phrases", phrase=pl.col("phrases").str.split("|")
    )
    found = cited.explode("phrase").join(index, ["phrase", "year"])

    phrases, length = pl.col("phrases"), pl.col("title").str.len_bytes()
    found = found.with_columns(named=phrases.str.contains(pl.col("family"), literal=True))
    found = found.filter(
        phrases.str.contains(pl.col("title"), literal=True),
        pl.col("named") | (length >= _TELLING_TITLE),
    )
    fit = length + pl.col("named").fill_null(False).cast(pl.UInt32)
    return _sole(found.filter(fit == fit.max().over("text")))


def by_place(citations: pl.DataFrame, papers: pl.DataFrame) -> pl.DataFrame:
    """The `paper` for each `text` that gives its first author, year, volume and first page."""
    first = pl.col("volume", "pages").str.to_lowercase().str.extract(r"([a-z]?\d+)")
    placed = papers.select(
        "paper", "doi", "family", place=pl.concat_str("year", first, separator=" ")
    )
    found = citations["text", "doi", "place", "author"].join(placed, "place")
    return _sole(found.filter(pl.col("author").str.contains(pl.col("family"), literal=True)))


def _sole(found: pl.DataFrame) -> pl.DataFrame:
    """Matches that no DOI contradicts, and that are a citation's only one."""
    found = found.filter(pl.col("doi").is_null() | pl.col("doi_right").is_null())
    return found["text", "paper"].unique().filter(pl.col("text").is_unique())


def _phrases(text: pl.Expr) -> pl.Expr:
    """As "|doej|ontrees|2001|": the letters and digits between each two marks of punctuation."""
    cut = ("|" + text + "|").str.replace_all(r'[,.;:()\[\]"“”?!–—]| -+ ', "|")
    return cut.str.replace_all(r"[^\p{L}\p{N}|]+", "").str.replace_all(r"\|\|+", "|")


def _letters(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[^\p{L} ]+", "")
