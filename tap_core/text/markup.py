"""What a publisher or a typesetter adds to a text, and taking it out again."""

import re
from collections.abc import Callable

import polars as pl

from .escapes import plain_text, unescaped

_ACCENT = r"""\\(["'`^~=.]\s?|[cvuHkr](\s|\{))\{?\\?[A-Za-z]\}?|\\(ss|[oOlL]|aa|ae|oe)\b"""
_LETTER_TAGS = r"(?i)</?(\w+:)?(su[bp]|inf|sc|scp)>"

# Each leaves a full stop, so that no phrase spans the gap.
_NOT_PROSE = (
    r"(?s)<(\w+:)?(math|tex-math|inline-formula)\b.*?</(\w+:)?(math|tex-math|inline-formula)>",
    r"<<ETX>>|</?[A-Za-z][\w:-]*(\s+[\w:-]+\s*=[^<>]*)?\s*/?>",
    r"\$\$[^$]{1,500}\$\$|\$[^\s$]([^$]{0,200}[^\s$])?\$|\\\(.{1,200}?\\\)|\\\[.{1,500}?\\\]",
    r"\\(cite[a-z]*|ref|eqref|label|url|href|begin|end)\*?(\[[^\]]*\])*\{[^{}]*\}",
    r"(https?://|ftp://|www\.|github\.com/|doi\.org/)[!-~]+",
    r"[A-Za-z0-9._-]+@[A-Za-z0-9-]+\.[A-Za-z.]+",
)
_NOTICES = (
    r"©|\([cC]\) ?(19|20)\d\d|(Crown )?(Copyright|COPYRIGHT):? ?(©|\([cC]\)|(19|20)\d\d)"
    r"|Published by (Elsevier|Oxford|Springer|Wiley|IOP|AIP)|This is an open[- ]access article"
    r"|This article is protected by copyright|All [Rr]ights [Rr]eserved"
)
_STOCK_PHRASES = (
    r"(?i-u)state[- ]of[- ]the[- ]art|\[?no abstract available\]?|best of our knowledge"
    r"|orders? of magnitude|shed(s|ding)? light|wide (range|variety)|(in|into) (order|account)\b"
)


def strip_markup(texts: pl.Series) -> pl.Series:
    """Prose alone: no tags, entities, LaTeX, addresses or copyright lines."""
    texts = rewrite(texts, "&", unescaped)
    texts = rewrite(texts, _ACCENT, lambda text: re.sub(_ACCENT, lambda m: plain_text(m[0]), text))
    text = pl.first().str.replace_all(_LETTER_TAGS, "")
    for pattern in _NOT_PROSE:
        text = text.str.replace_all(pattern, " . ")
    text = text.str.replace_all(r"\\[A-Za-z]+", " ").str.replace_all(r"[{}]", "")
    # A notice runs to the end of a text, unless it leads: then it is one sentence.
    text = text.str.replace_all(rf"(?m)^\s*({_NOTICES})([^.\n]|\.\S){{0,120}}\.", " . ")
    text = text.str.replace_all(rf"(?m)({_NOTICES})(.{{0,250}}$|[^.\n]{{0,120}})", " . ")
    prose = texts.to_frame().lazy().select(text.str.replace_all(_STOCK_PHRASES, " . "))
    return prose.collect(engine="streaming").to_series()  # Which alone uses every core.


def rewrite(texts: pl.Series, pattern: str, change: Callable[[str], str]) -> pl.Series:
    """Python is slow, so it sees only the texts that hold the pattern."""
    places = texts.str.contains(pattern).arg_true()
    return texts.clone().scatter(places, pl.Series(map(change, texts[places]), dtype=pl.String))
