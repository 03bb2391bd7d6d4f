import itertools

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tap_core.identity.names import NOBODY, Name, parse
from tap_core.identity.spellings import read_spellings

PEOPLE = [
    ["G. Stahl", "STAHL G", "Stahl, G.", "Stahl G.", "stahl, g", "G Stahl", "STAHL, G"],
    ["J.A. Casbon", "Casbon JA", "Casbon, JA", "Casbon J.A.", "JA Casbon", "CASBON JA"],
    ["John Doe", "Doe, John", "DOE, JOHN", "Doe,John", "John DOE", "John Doe et al."],
    ["Jack Doe", "Doe, Jack", "Jack Doe, PhD", "Jack Doe, MSc, Ph.D."],
    ["Jane Doe", "Jane Doe (MIT)", "Doe, Jane (Bay Lab, Hull)", "Jane (Jay) Doe", "Jane Doe¹*"],
    ["Jo Doe", "Jo Doe <jo@example.org>", "Jo Doe [MIT]", "Doe (MIT), Jo"],
    ["Jo Doe (2)"],
    ["Jo Doe Jr.", "Jo Doe (Jr.)"],
    ["(Doe)"],
    ["J. Doe", "Doe, J."],
    ["J. van der Berg", "van der Berg, J.", "Van der Berg J", "Berg, J. van der"],
    ["M. King Jr.", "King, Jr., M.", "King Jr., M.", "King, M., Jr.", "King M Jr", "M. King, Jr"],
    ["M. King"],
    ["J.R. King", "King, JR", "King JR"],
    ["I.V. Petrov", "Petrov IV", "Petrov, IV"],
    ["Jian-Hua Li", "Jianhua Li", "Li, Jian Hua", "Jian\u2010Hua LI"],
    ["J.-H. Li", "Li J.-H.", "Li, J-H", "Li JH"],
    ["Wei Li", "WEI LI", "Wei LI", "LI, Wei"],
    ["Li Wei"],
    ["Yuan Chen"],
    ["Yu-An Chen", "Chen, Yu An"],
    ["Ed Chi"],
    ["E. D. Chi"],
    ["Min Chen 0001", "Chen 0001, Min", "Chen, Min 0001"],
    ["Min Chen 0002"],
    ["Min Chen"],
    ["Søren O\u2019Müller-Łęcki", "Soren O'Muller Lecki", "OMu\u0308ller-Lecki, Soren"],
    ["王伟", "王, 伟", "王 伟", "王伟\uff08清华\uff09"],
    ["汪伟"],
    ["はら"],
    ["ばら"],
    ["Иван Петров", "ПЕТРОВ, Иван"],
    ["{Barnes and Noble, Inc.}", "Barnes and Noble Inc"],
]


def test_the_ways_to_write_a_name_agree_and_other_names_do_not():
    keys = [{parse(name).key for name in names} for names in PEOPLE]
    assert [names for names, found in zip(PEOPLE, keys, strict=True) if len(found) > 1] == []
    assert len(set().union(*keys) - {""}) == len(PEOPLE)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("STAHL G", "G Stahl"),
        ("Liu F.", "F. Liu"),
        ("King, Jr., M.", "M. King Jr."),
        ("DOE, JOHN", "John Doe"),
        ("Doe, Jane (MIT)", "Jane Doe"),
        ("Malcolm X", "Malcolm X"),
        ("NOAA NWS", "NOAA NWS"),
        ("{Barnes and Noble, Inc.}", "Barnes and Noble, Inc."),
    ],
)
def test_a_name_is_shown_with_the_family_name_last(written, shown):
    assert parse(written).shown == shown


def test_placeholders_are_nobody():
    names = "[No author name available]|[Anonymous]|ANONYMOUS|others|et al.|Unknown Author|N/A|--"
    assert {parse(name) for name in names.split("|")} == {NOBODY}
    assert NOBODY not in {parse(name) for name in ("Na", "Li Na", "Anon Plover", "No, Teal")}


def test_the_quick_way_gives_what_the_plain_one_does():
    words = "Amber|Yu|An|Li-Ang|Jian-Hua|J.|J.R.|I. V.|Jr|Iv|No|Name|Unknown|Author|Et|Al|Ph|D."
    forms = ["{} {}", "{}, {}", "{} {} {}", "{}, {} {}"]
    triples = itertools.product(words.split("|"), repeat=3)
    names = sorted({form.format(*triple) for triple in triples for form in forms})
    found = read_spellings(pl.Series(names)).select(Name._fields).rows()
    assert [name for name, row in zip(names, found, strict=True) if row != parse(name)] == []


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.text("aAJRr .,-{}'0é王\u0301", max_size=12) | st.text(max_size=5))
def test_any_text_is_a_name_or_nobody(text):
    name = parse(text)
    assert name == NOBODY or (name.shown and name.family in name.words.split())
