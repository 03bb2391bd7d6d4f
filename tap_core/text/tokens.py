"""Texts as one stream of words and punctuation, in which a word's spellings are one term."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..distinct import dictionary
from .markup import rewrite, strip_markup

_PREFIX = "(?i:anti|bi|co|de|hyper|inter|intra|meta|multi|non|post|pre|re|semi|sub|un)-"
# A word keeps the hyphen that binds it to the next. Punctuation stays, to keep phrases apart.
_TOKEN = rf"({_PREFIX})?[\p{{L}}\p{{N}}][\p{{L}}\p{{M}}\p{{N}}]*(\+\+)?-?|[^\p{{L}}\p{{N}}\s]+"

_HAN, _HIRAGANA, _KATAKANA = "\u3400-\u9fff", "\u3041-\u309f", "\u30a1-\u30fa\u30fc"
_THAI_TO_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"

_IRREGULAR = {
    "automata": "automaton", "axes": "axis", "children": "child", "corpora": "corpus",
    "criteria": "criterion", "formulae": "formula", "indices": "index", "lexica": "lexicon",
    "matrices": "matrix", "maxima": "maximum", "men": "man", "mice": "mouse", "minima": "minimum",
    "nuclei": "nucleus", "phenomena": "phenomenon", "schemata": "schema", "spectra": "spectrum",
    "stimuli": "stimulus", "vertices": "vertex", "vortices": "vortex", "women": "woman",
}  # fmt: skip
# In order. A term is never shown, so it need only be the same for all forms of a word.
_SAME = (
    (r"^(news|aids|(?:alias|atlas|bias|canvas|gas|lens))(?:es)?$", "${1}_"),
    (r"(ly|the|gno)ses$", "${1}sis"),
    (r"(vir|foc|stat|camp|cens|corp)uses$", "${1}us"),
    (r"^([a-zà-ÿ]{2,}[a-hj-rtv-zé]|[a-z]*(?:men|emoj|wik|ap|[cg]p)[iu])s$", "$1"),
    (r"(..)ie$", "${1}y"),
    (r"(ss|x|ch|sh)e$", "$1"),
    (r"hedra$", "hedron"),
    (r"(...)is(ation|e[dr]?|ing)$", "${1}iz$2"),
    (r"(col|behavi|neighb)our", "${1}or"),
    (r"(model|label)l(ed|ing)$", "$1$2"),
)


@dataclass(frozen=True)
class Tokens:
    spellings: pl.Series
    """Each distinct token, as it was written."""
    terms: pl.Series
    """Each distinct token once case and number are ignored, sorted."""
    spelling: NDArray[np.int32]
    """For each token of the stream, its place in `spellings`."""
    term: NDArray[np.int32]
    start: NDArray[np.int64]
    """Each document's first token, and then the end. Each ends in punctuation, so no phrase spans
    two."""

    @property
    def documents(self) -> int:
        return len(self.start) - 1

    @cached_property
    def uses(self) -> NDArray[np.int64]:
        """How many tokens each term has."""
        return np.bincount(self.term, minlength=len(self.terms))


def tokenize(texts: pl.Series) -> Tokens:
    # There are far fewer distinct runs between spaces than runs, so the slow work is done on those.
    runs = (strip_markup(texts.cast(pl.String).fill_null("")) + " .").str.split(" ")
    distinct, run = dictionary(runs.explode())
    pieces = _space_out(_normalize(distinct)).str.extract_all(_TOKEN)
    spellings, piece = _sorted_dictionary(pieces.explode().drop_nulls())
    terms, term = _sorted_dictionary(term_of(spellings))

    # Taking rows of a sparse matrix is the quickest way to put each run's pieces in its place.
    rows = np.ones(len(piece), bool), piece, _starts(pieces).astype(np.int32)
    stream = csr_array(rows, (len(pieces), len(spellings)))[run.to_numpy().view(np.int32)]
    start = stream.indptr[_starts(runs)].astype(np.int64)
    return Tokens(spellings, terms, stream.indices, term[stream.indices], start)


def term_of(spellings: pl.Series) -> pl.Series:
    """Words without their case, hyphens, plural endings or British spelling."""
    terms = spellings.str.replace_all("-", "", literal=True).str.replace("^([A-Z]{2,})s$", "$1")
    terms = terms.str.to_lowercase().replace(_IRREGULAR)
    for form, usual in _SAME:
        terms = terms.str.replace(form, usual)
    return terms


def terms_of(phrases: list[str]) -> pl.Series:
    """The terms of each word or phrase, as a list."""
    words = _normalize(pl.Series(phrases, dtype=pl.String)).str.extract_all(_TOKEN)
    return words.list.eval(term_of(pl.element()))  # type: ignore[arg-type]


def _sorted_dictionary(values: pl.Series) -> tuple[pl.Series, NDArray[np.int32]]:
    distinct, places = dictionary(values)
    order = distinct.arg_sort()
    return distinct.gather(order), order.arg_sort().gather(places).to_numpy().astype(np.int32)


def _starts(lists: pl.Series) -> NDArray[np.int64]:
    return np.append(0, lists.list.len().cum_sum().cast(pl.Int64))


def _normalize(texts: pl.Series) -> pl.Series:
    texts = texts.str.normalize("NFKC").str.replace_all(r"\p{Cf}", "")
    texts = texts.str.replace_all("[\u2010\u2011]", "-").str.replace_all("['\u2019]s\\b", "")
    return texts.str.replace_all(r"-([^\p{L}\p{N}]|$)", " . $1")


def _space_out(texts: pl.Series) -> pl.Series:
    """Put spaces between the words of scripts that have none."""
    unspaced = f"[{_HAN}]+|[{_HIRAGANA}]+|[{_KATAKANA}]+|[{_THAI_TO_KHMER}]+"
    return rewrite(texts, unspaced, lambda text: re.sub(unspaced, _words_of_run, text))


def _words_of_run(match: re.Match[str]) -> str:
    run = match[0]
    if re.match(f"[{_HAN}]", run):
        import rjieba  # Its dictionary takes a moment to load.

        return f" {' '.join(rjieba.cut(run))} "
    if re.match(f"[{_THAI_TO_KHMER}]", run):  # With no dictionary, overlapping pieces serve.
        letters = re.findall(r"\w\W*", run)
        return ".".join(["", *("".join(letters[k : k + 3]) for k in range(len(letters) - 2)), ""])
    return " . " if re.match(f"[{_HIRAGANA}]", run) else f" {run} "  # Hiragana spells grammar.
