"""XML, folders and limits, and that no bytes give anything but records or an `InputError`."""

import gzip
import random
import re
from contextlib import suppress

import pytest

from tap_core.errors import InputError
from tap_core.readers.bibliographies import read_records, recognise
from tap_core.readers.files import expand
from tap_core.readers.records import RECORDS
from tap_core.readers.reports import Remarks

from .test_formats import AMINER, SAMPLES
from .test_formats_json import LAYOUTS

DOCTYPE = '<!DOCTYPE dblp SYSTEM "dblp.dtd">\n'
DBLP = f"""<?xml version="1.0" encoding="ISO-8859-1"?>
{DOCTYPE}<dblp>
<article key="j/A"><author orcid="o">Ann M&uuml;ller</author><author>José Roe 0002</author>
<title>On <i>k</i>-ties &amp; H<sub>2</sub>O.</title><year>2001</year><journal>J</journal>
<ee>https://x.example/a</ee><ee>https://doi.org/10.1/a%3Cb</ee><cite>...</cite><cite>c/B</cite>
</article><proceedings key="c/B"><editor>Ed Poe</editor><title>B</title></proceedings>
<www key="homepages/1"><author>Ann Doe</author><author>A. Doe</author></www>
</dblp>"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "export"
        path.write_bytes(content.encode("latin-1") if isinstance(content, str) else content)
        return read_records(remarks := Remarks(path)), remarks

    return read


@pytest.mark.parametrize(
    "content",
    [
        DBLP,
        DBLP.replace(DOCTYPE, "\n"),
        gzip.compress(DBLP.encode("latin-1"), mtime=0),
        DBLP.replace("ISO-8859-1", "UTF-16").encode("utf-16"),
    ],
    ids=["plain", "no doctype", "gzip", "utf-16"],
)
def test_dblp_needs_no_dtd_and_reads_none(read, tmp_path, content):
    (tmp_path / "dblp.dtd").write_text('<!ENTITY uuml "WRONG">')
    records, remarks = read(content)
    article, volume = records.to_dicts()
    assert recognise(remarks.path) == "dblp XML"
    assert (article["names"], article["orcids"]) == (["Ann Müller", "José Roe 0002"], ["o", None])
    assert (article["title"], article["doi"]) == ("On k-ties & H2O.", "10.1/a<b")
    assert (article["references"], volume["id"], volume["names"]) == (["c/B"], "c/B", [])
    assert [skip["line"] for skip in remarks.skipped] == [8]


@pytest.mark.parametrize(
    "declaration", ['<!ENTITY x SYSTEM "{}">', '<!ENTITY % outer SYSTEM "{}"> %outer;']
)
def test_an_outside_entity_is_never_loaded(read, tmp_path, declaration):
    (outside := tmp_path / "outside").write_text(
        '<!ENTITY x "text">' if "%" in declaration else "t"
    )
    doctype = f"<!DOCTYPE dblp [{declaration.format(outside.as_uri())}]>"
    with pytest.raises(InputError, match="outside the file"):
        read(f"{doctype}<dblp><book><title>&x;</title></book></dblp>")


LAUGHS = "".join(f'<!ENTITY e{k + 1} "{f"&e{k};" * 10}">' for k in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'<!DOCTYPE dblp [<!ENTITY e0 "ha">{LAUGHS}]><dblp>&e9;</dblp>', "over 5 times"),
        (f'<!DOCTYPE dblp [<!ENTITY e "{"a" * 9999}">]><dblp>{"&e;" * 9999}</dblp>', "5 times"),
        ("<dblp>" + "<i>" * 300, "nested over 256"),
        (DBLP[:-30], "line 8: the XML is damaged or cut short"),
        ("<PubmedArticleSet></PubmedArticleSet>", "only dblp's"),
        (gzip.compress(DBLP.encode(), mtime=0)[:-30], "gzip file is damaged"),
        (SAMPLES["RIS"].encode("utf-16")[:-1], "UTF-16 text is damaged"),
    ],
    ids=range(7),
)
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("start", [b'{"title": "', b"<dblp>", b"@book{a,", b"TY  - JOUR\n"])
def test_a_gzip_bomb_is_refused(read, start):
    filling = gzip.compress((b" " * (2**19 - 1) + b"\n") * 2)
    with pytest.raises(InputError, match="limit"):
        read(gzip.compress(start) + filling * 100)


def test_a_folder_becomes_its_files_of_data(tmp_path):
    for name in ("b.ris", "a/part_0", "a/dblp.dtd", "README.txt", ".git/config", "~$c.xlsx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    (tmp_path / "a/up").symlink_to(tmp_path)
    notes = []
    files = expand([tmp_path, tmp_path / "b.ris", tmp_path / "README.txt"], notes)
    assert files == [tmp_path / name for name in ("a/part_0", "b.ris", "README.txt")]
    assert "'dblp.dtd'" in notes[0]
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="no file of data"):
        expand([tmp_path / "empty"])


SEEDS = [*SAMPLES.values(), AMINER, DBLP, *LAYOUTS.values()]
PIECES = [
    *'{}[]()",:=#@%\\$&<>;-7',
    *("null", "true", "1e999", "{}", "[]", "\\u0000", "\\ud800"),
    *("\n", "\r", " ", "\0", "\ufeff", "\xa0", "\udce9", " and ", "\\'", "\nER  - ", "\nAU "),
]


def mutated(seed, chance):
    parts = re.findall(r'"\w+"|\w+|\W', seed)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(parts) + 1)
        end = start + chance.choice([0, 0, 1, 1, 1, 3, 30])
        parts[start:end] = chance.choices(
            chance.choice([PIECES, parts or PIECES]), k=chance.randrange(3)
        )
    return "".join(parts).encode(errors="surrogateescape")


def check_sound(path):
    recognise(path)
    records = read_records(Remarks(path))
    assert records.schema == RECORDS
    for record in records.iter_rows(named=True):
        assert record["line"] > 0
        assert None not in [record[key] for key in ("tags", "references")]
        for known in (record["author_ids"], record["orcids"]):
            assert known is None or len(known) == len(record["names"])
    return len(records)


def test_damaged_files_give_records_or_an_input_error(tmp_path):
    chance, path, read = random.Random(0), tmp_path / "export", 0
    for seed in SEEDS[:6] * 40 + SEEDS[6:] * 8:
        path.write_bytes(mutated(seed, chance))
        with suppress(InputError):
            read += check_sound(path)
    assert read > 300
