"""A person's name, however it was written."""

import re
import unicodedata
from typing import NamedTuple

from anyascii import anyascii

from ..text.escapes import unescaped


class Name(NamedTuple):
    key: str
    """Equal for two ways to write one name, and empty for a placeholder."""
    words: str
    """Given names, then the family name: lower case, with no accents or punctuation."""
    shown: str
    """As written, but in that order where the order is plain."""
    family: str
    """The last word, apart from "Jr." or a number."""


NOBODY = Name("", "", "", "")

IRREGULAR = (
    r"\b(A(i|o|n|ng|l|lii|uthors?|vailable)|[JS]n?r|I(i|ii|v|d)|Others|No|Ph|Et|Dr|Prof(essor)?)\b"
)
"""Words that `parse` treats specially, as they stand in a name that is otherwise plain."""

_PLACEHOLDER = re.compile(
    r"no (authors?|names?)( names?)?( (available|listed|given|found))?"
    r"|(anonymous|anonym|anonyme|unknown|various|deleted|null)( authors?)?( s| id)?"
    r"|authors? unknown|anon|(and )?others|et al|et alii|not available|unnamed"
)
_MISSING = {"NA", "N/A", "n/a", "n.a.", "N.N.", "N. N.", "None", "none", "nan", "NaN", "[s.n.]"}
_ET_AL = re.compile(r"[ ,]+(et\.? al\.?|and others)$", re.IGNORECASE)
_ENDING = re.compile(r"(?:^| )([JjSs]n?r\.?|[JS]R\.|III|2nd|3rd|0\d{3})$")
_ENDING_OR_INITIALS = re.compile(r"(?:^| )(JR|SR|II|IV)$")
_ENDINGS = {"jr", "sr", "jnr", "snr", "ii", "iii", "iv", "2nd", "3rd"}
_SYLLABLES = {"ai", "an", "ang", "ao"}
_DEGREE = re.compile(r"(,? (Ph\.? ?D|[BM]\.?Sc|D\.?Phil)\.?)+$")
_HONORIFIC = re.compile(r"^(?:(?:Dr|Prof|Professor)\.? )+(?=[^ ,]+ [^ ,])")
# "(2)" and "(Jr.)" tell people apart, and what starts an item of a list is the name itself.
_ASIDE = re.compile(
    r"(?<![;|])(?<![;|] )[(\uff08](?!(?:[JS]n?r\.?|I[IV]+|[\W\d]*)[)\uff09])"
    r"[^()\uff08\uff09]*[)\uff09]"
    r"|(?<=[\w.] )\[[^\[\]]*\]|<[^<>@]*@[^<>]*>|[*†‡§¹²³⁰⁴-⁹]+"
)
_SPACELESS = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff ,]+")
# In capitals these are names, as in "Wei LI", where other pairs are initials, as in "Casbon JA".
_SHORT_NAME = re.compile(
    "A[INO]|[BCD]O|[DFG]U|GE|H[AEOU]|J[IU]|K[EOU]|L[EIOU]|M[AO]|N[GI]|O[HU]|PU|[QXY]I|[Q-Y]U|VO|YE"
)
_APOSTROPHES = "'`\u00b4\u02b9\u02bb\u02bc\u2018\u2019"


class _Folding(dict[int, str]):
    """Other scripts are never transliterated: many different characters sound the same."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        script = unicodedata.name(character, "").partition(" ")[0]
        if character in _APOSTROPHES + "{}" or script == "COMBINING":
            folded = ""
        elif unicodedata.category(character)[0] not in "LMN":
            folded = " "
        elif script == "LATIN":
            folded = re.sub("[^a-z]", "", anyascii(character).lower())
        elif script == "GREEK" or character in "ёЁ":
            folded = unicodedata.normalize("NFD", character)[0].casefold()
        else:
            folded = character.casefold()
        return self.setdefault(code, folded)


_FOLDING = _Folding()


def fold(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("\u00b4", ""))
    return text.translate(_FOLDING).split()


def without_asides(text: str) -> str:
    """Without affiliations, nicknames, addresses and footnote marks, unless there is no more.

    >>> without_asides("Amber (Jo) Heron* <ah@example.org>")
    'Amber Heron'
    """
    bare = _ASIDE.sub(" ", text)
    return text if bare == text or not fold(bare) else re.sub(" +", " ", bare).strip()


def parse(text: str) -> Name:
    """
    >>> parse("STAHL G").key == parse("Stahl, G.").key
    True
    >>> parse("King, Jr., M.").shown
    'M. King Jr.'
    """
    text = unescaped(text)
    if text.startswith("{") and text.endswith("}") and "}" not in text[:-1]:
        shown, words = text[1:-1].strip(), fold(text)
    elif _SPACELESS.fullmatch(text := without_asides(text)):
        shown = text.replace(",", "").replace(" ", "")
        words = fold(shown)
    else:
        shown, words = _in_order(text.replace("{", "").replace("}", ""))
    joined = " ".join(words)
    if not words or text in _MISSING or _PLACEHOLDER.fullmatch(joined):
        return NOBODY
    last = len(words) - 1
    while last > 1 and (words[last] in _ENDINGS or words[last].isdigit()):
        last -= 1
    # "Jian-Hua" is both "Jian Hua" and "Jianhua", but "E. D." is not "Ed".
    given = ""
    for word in words[:last]:
        if word in _SYLLABLES and given.endswith(("i", "u")):
            given += "'"  # As in pinyin: "Yu-An" is not "Yuan".
        given += word if len(word) > 1 and word.isalpha() else f"{word}."
    return Name(f"{given} {' '.join(words[last:])}", joined, shown, words[last])


def _in_order(text: str) -> tuple[str, list[str]]:
    text = _DEGREE.sub("", _ET_AL.sub("", _HONORIFIC.sub("", text)))
    parts, endings = _without_endings([part.strip() for part in text.split(",")])
    if not parts:
        return text, fold(text)
    if len(parts) > 1:
        family, given, plain = parts[0].split(), " ".join(parts[1:]).split(), True
    else:
        family, given, plain = _split(parts[0].split())
    shouted = text.isupper()
    words = [
        word
        for each in given
        for word in ("".join(fold(each)) if _are_initials(each, shouted, True) else fold(each))
    ]
    words += fold(" ".join([*family, *endings]))
    if not plain:
        return text, words
    if shouted and given:
        family = [word.title() for word in family]
        given = [word if _are_initials(word, True, True) else word.title() for word in given]
    return " ".join([*given, *family, *endings]), words


def _without_endings(parts: list[str]) -> tuple[list[str], list[str]]:
    """Take "Jr." and dblp's number from wherever they stand."""
    endings = []
    several = len(" ".join(parts).split()) > 2
    for place, part in enumerate(parts):
        found = _ENDING.search(part)
        if not found and several and (len(parts) != 2 or " " in part):
            found = _ENDING_OR_INITIALS.search(part)
        if found:
            endings.append(found[1])
            parts[place] = part[: found.start()]
    return [part for part in parts if part], endings


def _split(words: list[str]) -> tuple[list[str], list[str], bool]:
    """The rest, the initials at either end, and whether they surely are initials."""
    shouted = "".join(words).isupper()
    start = 0
    while start < len(words) - 1 and _are_initials(words[start], shouted, False):
        start += 1
    if start:
        return words[start:], words[:start], True
    end = len(words)
    while end > 1 and _are_initials(words[end - 1], shouted, False):
        end -= 1
    # "Malcolm X" and "NOAA NWS" stay as they are written.
    sure = "." in words[-1] or (shouted and len(words[-1]) < 3)
    return words[:end], words[end:], end == len(words) or sure


def _are_initials(word: str, shouted: bool, given: bool) -> bool:
    """`shouted` names are all in capitals. A word that is known to be `given` is no family name."""
    if len(word) > 1 and not word.isupper():
        return False
    pieces = fold(word)
    if not pieces or not word[0].isalpha() or word.lower() == word.upper():
        return False
    if all(len(piece) == 1 for piece in pieces):
        return True
    if len(pieces) > 1 or len(letters := pieces[0]) > 3:
        return False
    if given and not shouted:
        return True
    if len(letters) == 2:
        return not _SHORT_NAME.fullmatch(word)
    return not re.search("[aeiouy]", letters if shouted else letters[1:])
