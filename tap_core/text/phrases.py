"""Runs of words that belong together: finding them, and finding them again."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .tokens import Tokens

LONGEST = 4
_LEAST_NPMI = {2: 0.38, 3: 0.55, 4: 0.65}


def find_phrases(
    tokens: Tokens, content: NDArray[np.bool_], joins: NDArray[np.bool_], least: int
) -> pl.DataFrame:
    """The `text` and `count` of each phrase that is used `least` times or more.

    A phrase has a `content` term, and its others are ones that `joins` marks or that a hyphen
    binds, as in `part-of-speech`. However it is cut in two, the halves attract each other: their
    normalised pointwise mutual information (Bouma, 2009) is high.
    """
    hyphen = tokens.spellings.str.contains(r"\w-$").to_numpy()[tokens.spelling]
    bound = np.r_[False, hyphen[:-1]]
    total = len(tokens.term)
    usable = (joins[tokens.term] | hyphen | bound) & (tokens.uses >= least)[tokens.term]
    # counts[n][i] is how often the n words from place i are used.
    counts = {1: tokens.uses.astype(np.int32)[tokens.term]}
    at, found = np.flatnonzero(usable), []
    for n in range(2, LONGEST + 1):
        at = at[usable[at + n - 1]]
        count = _repeats(_fingerprints(tokens.term[at[:, None] + np.arange(n)]))
        at, count = at[count >= least], count[count >= least]
        counts[n] = np.zeros(total, np.int32)
        counts[n][at] = count
        halves = np.max([1.0 * counts[k][at] * counts[n - k][at + k] for k in range(1, n)], axis=0)
        npmi = np.log(count / halves * total) / np.log(total / count)
        places = at[:, None] + np.arange(n)
        whole = ~bound[at] & ~hyphen[at + n - 1] & content[tokens.term[places]].any(axis=1)
        found.append(_spell(tokens, places[whole & (npmi >= _LEAST_NPMI[n])]))
    return pl.concat(found).filter(pl.col("count") >= least)


def match(term: NDArray[np.int32], entries: pl.Series) -> NDArray[np.int32]:
    """For each token, the entry that starts there, or -1. An entry is a list of terms' numbers.

    Where entries overlap, the longer wins, and then the earlier in `entries`.
    """
    found = np.full(len(term), -1, np.int32)
    free = np.ones(len(term), np.bool_)
    sizes = entries.list.len().to_numpy()
    for n in np.unique(sizes[sizes > 0])[::-1].tolist():
        numbers = np.flatnonzero(sizes == n)
        wanted = entries[numbers].list.to_array(n).to_numpy()
        # Few places have each of their terms where some entry does, and only those are looked up.
        fits = np.zeros((n, max(term.max(initial=0), wanted.max()) + 1), np.bool_)
        fits[np.arange(n), wanted] = True
        at = np.flatnonzero((free & fits[0][term])[: max(len(term) - n + 1, 0)])
        for k in range(1, n):
            at = at[free[at + k] & fits[k][term[at + k]]]
        known = pl.DataFrame({"code": _fingerprints(wanted), "entry": numbers})
        seen = pl.DataFrame({"code": _fingerprints(term[at[:, None] + np.arange(n)]), "at": at})
        hits = seen.join(known.unique("code", keep="first"), on="code", maintain_order="left")
        at, entry = hits["at"].to_numpy(), hits["entry"].to_numpy()
        wins = np.ones(len(at), np.bool_)
        for k in range(1, n):
            clash, earlier = at[k:] - at[:-k] < n, entry[:-k] <= entry[k:]
            wins[k:] &= ~(clash & earlier)
            wins[:-k] &= ~(clash & ~earlier)
        found[at[wins]] = entry[wins]
        free[at[wins, None] + np.arange(n)] = False
    return found


def _fingerprints(rows: NDArray[np.int32]) -> NDArray[np.uint64]:
    """A 64-bit hash of each row."""
    code = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        code = code * np.uint64(0x9E3779B97F4A7C15) + column.astype(np.uint64)
    return code


def _repeats(codes: NDArray[np.uint64]) -> NDArray[np.uint32]:
    return pl.DataFrame({"code": codes}).select(pl.len().over("code")).to_series().to_numpy()


def _spell(tokens: Tokens, places: NDArray[np.intp]) -> pl.DataFrame:
    """Each distinct phrase at these places, in its usual form."""
    spelled = tokens.spelling[places]
    _, first, count = np.unique(_fingerprints(spelled), return_index=True, return_counts=True)
    words = pl.DataFrame({str(k): tokens.spellings[row] for k, row in enumerate(spelled[first].T)})
    text = words.select(pl.concat_str(pl.all(), separator=" ")).to_series()
    code = _fingerprints(tokens.term[places[first]])
    return usual_forms(text.str.replace_all("- ", "-"), code, count)


def usual_forms(
    spellings: pl.Series, term: NDArray[np.integer], count: NDArray[np.integer]
) -> pl.DataFrame:
    """For each `term`, its `count` and the `text` to show: `GPU`, `Markov`, `parallel coordinates`.

    Titles capitalise any word, so a capital stays only where lower case is all but unknown.
    """
    forms = pl.DataFrame({"text": spellings, "term": term, "count": count.astype(np.int64)})
    text, uses = pl.col("text"), pl.col("count")
    plain = text.str.contains(r"^[^\p{Lu}]*$|(^|[ -])\p{Ll}")
    titled = ~plain & text.str.contains(r"(^|[ -])\p{Lu}\p{Ll}+($|[ -])")
    forms = forms.with_columns(weight=pl.when(titled).then(uses).otherwise(20 * uses))
    forms = forms.sort("weight", "text", descending=True)
    return forms.group_by("term").agg(text.first(), uses.sum())
