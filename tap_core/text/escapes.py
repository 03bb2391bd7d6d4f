"""LaTeX and HTML entities as the plain text that they stand for."""

import html
import re
import unicodedata

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckbt",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308"
        "\u030a\u030b\u030c\u0323\u0327\u0328\u0331\u0361",
        strict=True,
    )
)
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
_SIGNS = (
    "ss=ß o=ø O=Ø l=ł L=Ł aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ i=\u0131 j=ȷ dh=ð DH=Ð th=þ TH=Þ dj=đ DJ=Đ "
    "ng=ŋ NG=Ŋ endash=\u2013 emdash=— quotesingle=' quoteleft=' quoteright=' quotedbl=\" "
    'quotedblleft=" quotedblright=" less=< greater=> bar=| underscore=_ asciitilde=~ slash=/ '
    "asciicircum=^ ampersand=& percent=% dollar=$ braceleft=( braceright=) backslash=/ degree=° "
    "registered=® copyright=© trademark=™ dots=… ldots=… ellipsis=… times=\xd7 pm=± le=≤ leq=≤ "
    "ge=≥ geq=≥ sim=~ approx=≈ infty=∞ cdot=· to=→ rightarrow=→ ell=l pounds=£ euro=€ S=§ "
    "varepsilon=ε varphi=φ hyphen=-"
)
_SYMBOLS = {
    **{name: chr(0x3B1 + k) for k, name in enumerate(_GREEK.split())},
    **{name.title(): chr(0x3B1 + k).upper() for k, name in enumerate(_GREEK.split())},
    **dict(sign.split("=") for sign in _SIGNS.split()),
    **dict.fromkeys(["it", "bf", "em", "rm", "sc", "sf", "sl", "tt", "cal", "relax"], ""),
    **dict.fromkeys(["itshape", "bfseries", "scshape", "upshape", "protect", "left", "right"], ""),
    **dict.fromkeys(["par", "newline", "quad", "space", "thinspace"], " "),
}
_MARKUP = re.compile(
    r"""\\(?:
        (?P<accent>[`'^~=."]|[urHvdckbt](?![a-zA-Z]))\ ?
        (?:\{{0,2}(?:\\(?P<dotless>[ij])(?![a-zA-Z])\ ?|(?P<letter>[^\W\d_]))|(?=\{?\\))?
        |noopsort\{[^{}]{0,80}\}
        |(?P<command>[a-zA-Z]+)(?P<space>\ ?)(?P<argument>(?=\{[^}]))?
        |(?P<sign>.)
    )|[{}$~]""",
    re.VERBOSE,
)


def unescaped(text: str) -> str:
    """Only whole entities count, so `R&D` and `Smith&copy` stay. Exports often escape one twice."""
    if "&" not in text:
        return text
    return re.sub(r"&(?:amp;)?(#?\w{1,32};)", lambda found: html.unescape(f"&{found[1]}"), text)


def plain_text(latex: str) -> str:
    text = " ".join(latex.split()) if "\n" in latex or "\t" in latex else latex.strip()
    if "--" in text:
        text = text.replace("---", "—").replace("--", "\u2013")
    if "``" in text:
        text = text.replace("``", '"').replace("''", '"')
    if "\\" not in text and "$" not in text:
        return text.replace("{", "").replace("}", "").replace("~", " ").strip()
    # Dollars that do not pair off are money.
    dollar = "$" * ((text.count("$") - text.count("\\$")) % 2)
    text = _MARKUP.sub(lambda found: dollar if found[0] == "$" else _meaning(found), text)
    return unicodedata.normalize("NFC", _stack_accents(text)).strip()


def _meaning(found: re.Match[str]) -> str:
    if accent := found["accent"]:
        if letter := found["dotless"] or found["letter"]:
            return letter + _ACCENTS[accent]
        stacked = found.string.startswith(("\\", "{\\"), found.end())
        return "\0" + _ACCENTS[accent] if stacked else accent * (accent in "~^")
    if command := found["command"]:
        symbol = _SYMBOLS.get(command, _SYMBOLS.get(command.removeprefix("text")))
        if symbol is not None:
            # TeX drops the space after a command, but only a letter of a word is meant to join.
            joins = not symbol.strip() or (symbol.isalpha() and len(command) <= 2)
            return symbol if joins and command not in _GREEK.split() else symbol + found["space"]
        # \emph{x} is its argument, and \log or \LaTeX is its own name.
        return "" if found["argument"] is not None else command + found["space"]
    if sign := found["sign"]:
        return " " if sign in "\\,;: " else "" if sign in "-/!@()[]{}" else sign
    return " " if found[0] == "~" else ""


def _stack_accents(text: str) -> str:
    """An accent on what is itself a command, as in Vietnamese, comes after that letter's own."""
    if "\0" not in text:
        return text
    return re.sub("\0(.)([^\0][\u0300-\u036f]{0,3})", r"\2\1", text).replace("\0", "")
