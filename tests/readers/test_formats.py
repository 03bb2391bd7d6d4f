"""Each text format, with what real files of it are known to hold."""

import csv
import gzip
import re

import pytest

from tap_core.errors import InputError
from tap_core.readers import text
from tap_core.readers.bibliographies import read_records, recognise
from tap_core.readers.bibliographies.bibtex_names import read_names
from tap_core.readers.bibliographies.orcids import match_orcids
from tap_core.readers.records import RECORDS
from tap_core.readers.reports import Remarks
from tap_core.text.escapes import plain_text

ORCID, OTHER_ORCID = "0000-0000-0000-001X", "0000-0000-0000-0028"

# The same two papers in each format.
SAMPLES = {
    "BibTeX": r"""@string{jt = "Journal of "}
@Article{one key,
  Author = {M{\"u}ller, Ann AND Roe,
            Bo},
  editor = {Poe, Ed},
  title = "Graphs of
     {Influence}", journal = jt # {Tests},
  year = 2001, volume = 3, pages = {45--50}, doi = {10.1000/a\_b},
}
@misc(two, author = {Doe, Cy}, title = {Topics})
""",
    "RIS": """TY  - JOUR
AU  - Müller, Ann
A2  - Poe, Ed
AU  - Roe,
  Bo
TI  - Graphs of
Influence
T2  - Journal of Tests
PY  - 2001///
VL  - 3
SP  - 45
UR  - https://doi.org/10.1000/a_b
ER  -

2.
TY - JOUR
A1 - Doe, Cy
T1 - Topics
ER
""",
    "MEDLINE": """PMID- 1
DP  - 2001 Mar
VI  - 3
PG  - 45-50
TI  - Graphs of
      Influence
LID - 10.1000/a_b [doi]
FAU - Müller, Ann
AU  - Müller A
AU  - Roe B
FAU - Roe, Bo
FED - Poe, Ed
JT  - Journal of Tests

PMID- 2
TI  - Topics
AU  - Doe, Cy
""",
    "Web of Science": """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Muller, A
   Roe, B
AF Müller, Ann
   Roe, Bo
BE Poe, E
TI Graphs of
   Influence
SO Journal of Tests
PY 2001
VL 3
BP 45
DI 10.1000/a_b
ER

PT J
AU Doe, Cy
TI Topics
ER

EF""",
}
AMINER = (
    "#*Graphs\n#@Ann Müller,Bo Roe, Jr.\n#year2001\n#confTests\n#citation3\n#index1\n#%2\n#%\n"
    "#!About graphs\n\n#*Topics\n#@\n#t-1\n#cconference on tests\n#index2\n"
)
SAVED = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "double spaced": lambda text: text.replace("\n", "\r\r\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "notice": lambda text: f"Exported on 1 May\n\n{text}".encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        records = read_records(remarks := Remarks(path))
        assert records.schema == RECORDS
        return records.to_dicts(), remarks

    return read


def places(remarks):
    return [skip["line"] for skip in remarks.skipped]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_format_reads_the_same_however_it_was_saved(read, name, saved):
    (first, second), remarks = read(SAVED[saved](SAMPLES[name]))
    assert recognise(remarks.path) == name
    assert (first["title"], first["venue"]) == ("Graphs of Influence", "Journal of Tests")
    assert (first["year"][:4], first["doi"]) == ("2001", "10.1000/a_b")
    assert (first["volume"], first["pages"][:2]) == ("3", "45")
    assert first["names"] == ["Müller, Ann", "Roe, Bo"]
    assert (second["title"], second["names"], second["year"]) == ("Topics", ["Doe, Cy"], None)
    assert remarks.skipped == remarks.notes == []


@pytest.mark.parametrize("name", SAMPLES)
def test_joined_files_and_small_blocks_lose_nothing(read, monkeypatch, name):
    joined = f"\ufeff{SAMPLES[name]}" * 3
    whole, _ = read(joined)
    assert [record["title"] for record in whole] == ["Graphs of Influence", "Topics"] * 3
    monkeypatch.setattr(text, "BLOCK_LENGTH", 7)
    assert read(joined)[0] == whole


@pytest.mark.parametrize(
    ("name", "lines"),
    [("BibTeX", [2, 10]), ("RIS", [1, 16]), ("MEDLINE", [1, 15]), ("Web of Science", [3, 18])],
)
def test_a_record_knows_its_line(read, name, lines):
    assert [record["line"] for record in read(SAMPLES[name])[0]] == lines


@pytest.mark.parametrize("name", ["RIS", "MEDLINE"])
def test_tags_that_went_through_a_word_processor(read, name):
    pasted = SAMPLES[name].replace("  -", "\xa0 -").replace("- ", "\u2013 ")
    assert read(pasted)[0] == read(SAMPLES[name])[0]


@pytest.mark.parametrize("name", SAMPLES)
def test_another_encoding_is_refused_and_not_misread(read, name):
    with pytest.raises(InputError, match=r"line \d+: the text is not UTF-8"):
        read(SAMPLES[name].replace(r"{\"u}", "ü").encode("cp1252"))


@pytest.mark.parametrize(
    ("start", "each", "end"),
    [
        ("@article{k, title={T}, author={", "{} and ", "others}}"),
        ("TY  - JOUR\n", "AU  - {}\n", "AU  - others\nER  - "),
        ("PMID- 1\n", "FAU - {}\nAU  - D J\n", "AU  - others"),
        ("PT J\nAU ", "{}\n   ", "others\nER"),
        ("#*T\n#@", "{};", "others"),
    ],
)
def test_thousands_of_authors(read, start, each, end):
    names = [f"Doe{k}, Jo" for k in range(3000)]
    (record,), _ = read(start + "".join(map(each.format, names)) + end)
    assert record["names"] == [*names, "others"]
    with pytest.raises(InputError, match="over 20,000 authors"):
        read(start + "".join(map(each.format, names * 7)) + end)


@pytest.mark.parametrize(
    ("field", "names"),
    [
        ("{Barnes and Noble}", ["{Barnes and Noble}"]),
        ("{Barnes and Noble} and Ann Doe", ["{Barnes and Noble}", "Ann Doe"]),
        (r"M{\"u}ller and {van der Berg}, J.", ["Müller", "van der Berg, J."]),
        ("Doe, Ann AND Bo\n  Roe and\nCy Poe", ["Doe, Ann", "Bo Roe", "Cy Poe"]),
        ("Sandy Anderson and and Andy Rand and", ["Sandy Anderson", "Andy Rand"]),
        ("{Ann} {Doe}", ["Ann Doe"]),
        ("Doe, Jr., Al and Roe, Bo, III", ["Doe, Al, Jr.", "Roe, Bo, III"]),
        ("family=Berg, given=Jan, prefix=van der, useprefix=true", ["van der Berg, Jan"]),
        ("Gatica, G.N., Sequeira, F.A.", ["Gatica, G.N.", "Sequeira, F.A."]),
        ("Doe, Ann, Roe, Bo", ["Doe, Ann", "Roe, Bo"]),
        ("A. Doe, B. Roe, and C. Poe", ["A. Doe", "B. Roe", "C. Poe"]),
        ("Doe, A., B. Roe, C. Poe et al.", ["Doe, A.", "B. Roe", "C. Poe"]),
        ("Doe, Ann; Roe, Bo", ["Doe, Ann", "Roe, Bo"]),
        ("St. John, A. and De La Cruz, Ana Maria", ["St. John, A.", "De La Cruz, Ana Maria"]),
        ("A. Doe and B. Roe, Eds.", []),
        ("Doe, Ed", ["Doe, Ed"]),
    ],
)
def test_bibtex_names(field, names):
    assert read_names(field) == names


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"{\"u} \"{u} \"u {\"{u}} \" u", "ü ü ü ü ü"),
        (r"Garc{\'\i}a Mart\'{\i}n Mart\'\i n", "García Martín Martín"),
        (r"Fran\c{c}ois Fran\c cois Erd\H{o}s Dvo\v{r}\'ak", "François François Erdős Dvořák"),
        (r"{\L}ukasz Gro\ss{} S\o ren \AA{}berg", "Łukasz Groß Søren Åberg"),
        (r"Nguy{\~{\^e}}n Nguy{\~{\^{e}}}n", "Nguyễn Nguyễn"),
        (r"\emph{Very} {\bf bold} \textit{R\&D}, 5\%", "Very bold R&D, 5%"),
        (r"$\alpha$-trees in $O(n \log n)$", "\u03b1-trees in O(n log n)"),
        (r"{\LaTeX} for \$5, J.~Doe", "LaTeX for $5, J. Doe"),
        (r"O{\textquotesingle}Neil \textendash{} pre\-war", "O'Neil \u2013 prewar"),
        ("Only $5", "Only $5"),
    ],
)
def test_latex(latex, plain):
    assert plain_text(latex) == plain


def test_bibtex_as_scopus_and_web_of_science_write_it(read):
    (scopus, wos), remarks = read(
        "Scopus\nEXPORT DATE: 1 May\n@ARTICLE{De Doe2020,\nauthor={Doe, A.},\n"
        "funding_text\xa01={None},\nfunding_text 2={None},\ntitle\xa0={T},\n"
        "url={https://x.example/r?eid=2-s2.0-7&doi=1},\nauthor_keywords={a, b; c},\n"
        "references={Roe B., One, (2001); Poe C., Two, (2002)},\n}\n"
        "@article{ ISI:1,\nAuthor = {Doe, Ann and Roe, Bo},\nKeywords-Plus = {D; E},\n"
        f"ORCID-Numbers = {{Poe, C/{OTHER_ORCID}\n   Roe, B./{ORCID}}},\nUnique-ID = {{{{ISI:1}}}},"
        "Cited-References = {{[}Anonymous], 2005, BOOK.\n   Roe B, 2001, J, DOI 10.1/a\\_b.},\n}"
    )
    assert (scopus["id"], scopus["title"], scopus["tags"]) == ("2-s2.0-7", "T", ["a, b", "c"])
    assert [*map(str.strip, scopus["references"])] == ["Roe B., One, (2001)", "Poe C., Two, (2002)"]
    assert (wos["id"], wos["orcids"], wos["tags"]) == ("WOS:1", [None, ORCID], ["D", "E"])
    assert wos["references"] == ["[Anonymous], 2005, BOOK", "Roe B, 2001, J, DOI 10.1/a_b"]
    assert remarks.skipped == remarks.notes == []


def test_bibtex_crossref_keys_and_comments(read):
    records, remarks = read(
        '@preamble{"\\def\\at{@}"}\n@comment{groups: {a}}\n%@book{old, title={Old}}\n'
        "@inproceedings{a, title={A}, crossref={Vol},\n% year = {1999},\n note={me@x.example}}"
        " @misc{a, title={Same key}, note={\n@home we read}, keywords={x}, keywords={y}}\n"
        "@misc{, title={No key} year={2003}, month=}\n@misc{title={None at all}}\n"
        "@proceedings{vol, title={Volume}, editor={Poe, Ed}, date={2002-05}}"
    )
    assert [(each["title"], each["venue"], each["year"]) for each in records] == [
        ("A", "Volume", "2002-05"),
        ("Same key", None, None),
        ("No key", None, "2003"),
        ("None at all", None, None),
        ("Volume", None, "2002-05"),
    ]
    assert records[1]["tags"] == ["x", "y"]
    assert not any(each["id"] or each["names"] for each in records)
    assert (places(remarks), remarks.records_skipped, remarks.notes) == ([3], 0, [])


@pytest.mark.parametrize(
    "damaged",
    [
        "abstract = {An { open brace},\n author = {Roe, Bo},\n title = {B}\n}",
        "abstract = {A stray } brace},\n author = {Roe, Bo},\n title = {B}\n}",
        "title = {B}},\n author = {Roe, Bo}\n}",
        'abstract = "A "quoted" word",\n author = "Roe, Bo",\n title = "B"\n}',
        "title = {B,\n author = {Roe, Bo}\n}",
        "title = {B}, author = {Roe, Bo},",
        "title = {B},\n year = May 2001,\n author = {Roe, Bo}}",
    ],
)
def test_a_damaged_bibtex_entry_is_mended(read, damaged):
    records, remarks = read(
        f"@misc{{a, title={{A}}}}\n@misc{{b,\n{damaged}\n@misc{{c, title={{C}}}}"
    )
    assert [each["title"] for each in records] == ["A", "B", "C"]
    assert records[1]["names"] == ["Roe, Bo"]
    assert "line 2" in remarks.notes[0]


@pytest.mark.parametrize(
    "lost",
    ["@misc{b, title={B}, author={Roe, B", "@misc{b}", "misc{b,  \n title={B}}", "@misc{b, ???}"],
)
def test_a_lost_bibtex_entry_is_reported_and_its_neighbours_are_kept(read, lost):
    records, remarks = read(f"@misc{{a, title={{A}}}}\n{lost}\n@misc{{c, title={{C}}}}")
    assert [each["title"] for each in records] == ["A", "C"]
    assert (places(remarks), remarks.records_skipped) == ([2 + lost.count("\n")], 1)


def test_editors_in_the_author_field_are_left_out_with_a_note(read):
    (record,), remarks = read("\n@book{a, title={A}, author={Doe, A., B. Roe, and C. Poe,\n Eds.}}")
    assert record["names"] == []
    assert "editors (line 2" in remarks.notes[0]


def test_bibtex_strings_cannot_blow_up(read):
    strings = (f"@string{{s{k + 1} = s{k} # s{k} # s{k} # s{k}}}\n" for k in range(40))
    with pytest.raises(InputError, match="@strings expand to over 20 times"):
        read('@string{s0 = "text"}\n' + "".join(strings))


def test_ris_dialects(read):
    (scopus, book, wos), remarks = read(
        "TY  - JOUR\nAU  - Example Trust,\nAU  - Doe, A.\nRoe, B.\nAU  - Poe, E. [Ed]\n"
        "AB  - Trials that are\nUK - based.\nKW  - a\nb\nKW  - c; d\n"
        "N1  - Cited By: 2\nN1  - References: Roe, B., One (2001); \nPoe, C., Two (2002)\n"
        "UR  - https://x.example/r?eid=2-s2.0-7\nTY  - EDBOOK\nAU  - Poe, Ed\nBT  - Book\nER  - \n"
        "TI  - No type\nAN  - WOS:1\nER  - \n"
    )
    assert scopus["names"] == ["{Example Trust}", "Doe, A.", "Roe, B."]
    assert (scopus["abstract"], scopus["tags"]) == ("Trials that are UK - based.", [*"abcd"])
    assert (scopus["id"], len(scopus["references"])) == ("2-s2.0-7", 2)
    assert (book["title"], book["names"], wos["id"]) == ("Book", [], "WOS:1")
    assert "no closing ER" in remarks.notes[0]


def test_medline_orcids_groups_and_headings(read):
    (paper, mixed), _ = read(
        f"PMID- 1\nFAU - Doe, Ann\nAU  - Doe A\nAU  - Roe B\nAUID- ORCID: http://orcid.org/{ORCID}\n"
        f"CN  - Study Group\nFIR - Poe, Cy\nAUID- ORCID: {OTHER_ORCID}\nMH  - *Graphs/trends\n"
        "OT  - ties\n\nPMID- 2\nAU  - Doe A\nFAU - Roe, Bo\nAU  - Roe B\n"
    )
    assert (paper["id"], paper["tags"]) == ("pmid:1", ["ties", "Graphs"])
    assert (paper["names"], paper["orcids"]) == (["Doe, Ann", "Roe B"], [None, ORCID])
    assert mixed["names"] == ["Doe A", "Roe, Bo"]


def test_web_of_science_references_and_early_access(read):
    cited = ["Roe B, 2001, J, V1, P2, DOI 10.1002/1:1<2::AID>3.0.CO;2-X", "Poe C., 1999, BOOK"]
    (record,), _ = read(
        f"PT J\nAU Doe, A\nDE a; long\n   word\nID C\nCR {cited[0]}\n   {cited[1]}\n"
        f"OI Doe,\n   Ann/{ORCID}; \nEA MAR 2024\nUT ISI:1\nER\n"
    )
    assert (record["id"], record["year"], record["references"]) == ("WOS:1", "MAR 2024", cited)
    assert (record["tags"], record["orcids"]) == (["a", "long word", "C"], [ORCID])


@pytest.mark.parametrize(
    ("names", "holder", "place"),
    [
        (["Wang, Jun", "Wang, Jian"], "WANG, Jian", 1),
        (["Wang, Jun", "Wang, Jian"], "Wang, J.", None),
        (["Wang, Jun"], "Wang, Jian", None),
        (["Wang, J", "Wang, J"], "Wang, Jian", None),
        (["Doe, AB", "Doe, AC"], "Doe, Ann Carol", 1),
        (["Luis Pena-Diaz, Jose"], "Peña-Díaz, José Luis", 0),
        (["Li, Xiao-Ming"], "Li, Xiaoming", 0),
        (["Doe, Ann"], "", None),
    ],
)
def test_an_orcid_goes_to_the_one_author_it_fits(names, holder, place):
    orcids = match_orcids(names, f"{holder}/{ORCID}")
    assert (orcids and orcids.index(ORCID)) == place


def test_aminer_text_of_each_version(read):
    (old, bare), remarks = read("2\n" + AMINER)
    assert recognise(remarks.path) == "AMiner text"
    assert (old["names"], old["references"]) == (["Ann Müller", "Bo Roe, Jr."], ["2"])
    assert (old["id"], old["year"], old["venue"]) == ("1", "2001", "Tests")
    assert (bare["names"], bare["year"], bare["venue"]) == ([], None, "conference on tests")
    records, _ = read("#index 1\n#* A\n#@ Ann Doe;Bo Roe\n#o X;Y\n\n#index 2\n#* B\n#% 1\n")
    assert [(each["id"], each["title"], len(each["names"])) for each in records] == [
        ("1", "A", 2),
        ("2", "B", 0),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "a,b\nb,c\n",
        "#*********\n# index of links\n1 2\n",
        "@ann @bo\n@bo @cy\n",
        "PT ES\nES FR\n",
        "PT A\nES B\n",
        "*Vertices 2\n*Arcs\n1 2\n",
        '<?xml version="1.0"?>\n<graphml><!--\n@book{a, title={A}}\n--></graphml>',
        '{"nodes": [{"id": 1, "title": "A"}], "links": [{"source": 1, "target": 1}]}',
        'source,target,note\na,b,"see\n@book{a, title={A}}"\n',
    ],
)
def test_what_is_no_bibliography(tmp_path, content):
    (path := tmp_path / "papers.bib").write_text(content)
    assert recognise(path) is None


def test_real_exports(real_data):
    def letters(name):
        return sorted(re.findall(r"\w", name.replace("\xad", "")))

    with (real_data / "exports/EXPECTED.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = [row for row in rows if not re.search("csv|xlsx|wos_tab", row["path"])]
    assert rows
    for row in rows:
        records = read_records(remarks := Remarks(real_data / "exports" / row["path"]))
        names = [name for names in records["names"] for name in names if name != "others"]
        # The stated count takes "Crimmins, A., J. Balbus, …, and L. Ziska, Eds." for two authors.
        editors = 2 * (row["path"] == "bibtex/google_scholar.bib")
        counts = int(row["records"]), int(row["author_mentions"]) - editors
        assert (len(records), len(names), remarks.skipped) == (*counts, []), row["path"]
        assert records["title"][0] == row["first_title"].replace("\xad", "")
        first = "".join(records["names"][0][:1])
        assert {*letters(row["first_author"])} <= {*letters(first)}
        assert row["first_author"].replace(",", " ").partition(" ")[0] in first
