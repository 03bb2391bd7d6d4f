"""How fast `read_papers` reads each format, on generated papers at two sizes.

python -m benchmarks readers [--papers 20000] [--rounds 3] [--records] [FORMAT ...]
"""

import argparse
import gc
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson
import polars as pl

from tap_core.readers import read_papers
from tap_core.readers.bibliographies import read_records
from tap_core.readers.reports import Remarks

from .papers import Paper, generate


def _bibtex(paper: Paper) -> str:
    return (
        '@article{{{id},\n  author = {{{names}}},\n  title = {{{{\\"U}}ber {title}}},\n'
        "  journal = {{{venue}}},\n  year = {year},\n  doi = {{{doi}}},\n"
        "  abstract = {{{abstract}}}\n}}\n"
    ).format(**paper, names=" and ".join(paper["authors"]))


def _ris(paper: Paper) -> str:
    return (
        "TY  - JOUR\nAU  - {names}\nTI  - {title}\nT2  - {venue}\nPY  - {year}\nDO  - {doi}\n"
        "AB  - {abstract}\nER  - \n"
    ).format(**paper, names="\nAU  - ".join(paper["authors"]))


def _medline(paper: Paper) -> str:
    names = "".join(f"FAU - {name}\nAU  - {name.split(',')[0]} X\n" for name in paper["authors"])
    return (
        "PMID- {pmid}\nDP  - {year}\nTI  - {title}\nAB  - {abstract}\n{names}JT  - {venue}\n"
        "AID - {doi} [doi]\n"
    ).format(**paper, names=names, pmid=paper["id"][1:])


def _web_of_science(paper: Paper) -> str:
    cited = (f"Doe J, 2000, J X, V1, P{id[1:]}, DOI 10.1000/{id[1:]}" for id in paper["references"])
    return (
        "PT J\nAU {names}\nAF {names}\nTI {title}\nSO {venue}\nAB {abstract}\nCR {cited}\n"
        "PY {year}\nDI {doi}\nUT WOS:{id}\nER\n"
    ).format(**paper, names="\n   ".join(paper["authors"]), cited="\n   ".join(cited))


def _aminer(paper: Paper) -> str:
    return (
        "#*{title}\n#@{names}\n#t{year}\n#c{venue}\n#index{id}\n#%{cited}\n#!{abstract}\n".format(
            **paper, names=";".join(paper["authors"]), cited="\n#%".join(paper["references"])
        )
    )


def _dblp(paper: Paper) -> str:
    return (
        '<article key="{id}">\n<author>{names}</author>\n<title>&Uuml;ber {title}</title>\n'
        "<year>{year}</year>\n<journal>{venue}</journal>\n<ee>https://doi.org/{doi}</ee>\n</article>"
    ).format(**paper, names="</author>\n<author>".join(paper["authors"]))


def _openalex(paper: Paper) -> str:
    site = "https://openalex.org/"
    index: dict[str, list[int]] = {}
    for place, word in enumerate(paper["abstract"].split()):
        index.setdefault(word, []).append(place)
    return _json(
        {
            "id": site + paper["id"],
            "title": paper["title"],
            "publication_year": paper["year"],
            "authorships": [{"author": {"display_name": name}} for name in paper["authors"]],
            "abstract_inverted_index": index,
            "referenced_works": [site + id for id in paper["references"]],
        }
    )


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _text(write: Callable[[Paper], str], frame: str = "{}\n") -> Callable[[list[Paper], Path], Any]:
    return lambda papers, path: path.write_text(frame.format("\n".join(map(write, papers))))


def _table(papers: list[Paper]) -> pl.DataFrame:
    return pl.read_json(orjson.dumps(papers))


WRITERS: dict[str, Callable[[list[Paper], Path], Any]] = {
    "jsonl": _text(_json),
    "json": lambda papers, path: path.write_bytes(orjson.dumps(papers, option=orjson.OPT_INDENT_2)),
    "csv": lambda papers, path: (
        _table(papers).with_columns(pl.col("authors", "references").list.join("; ")).write_csv(path)
    ),
    "parquet": lambda papers, path: _table(papers).write_parquet(path),
    "bibtex": _text(_bibtex),
    "ris": _text(_ris),
    "medline": _text(_medline),
    "wos": _text(_web_of_science),
    "aminer": _text(_aminer),
    "dblp": _text(_dblp, '<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp>\n{}\n</dblp>\n'),
    "openalex": _text(_openalex),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=list(WRITERS))
    parser.add_argument("--papers", type=int, default=20_000, help="the smaller size")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--records", action="store_true", help="stop at the records of the file")
    options = parser.parse_args()
    print(f"{'':<10}{'papers':>10}{'MB':>7}{'a second':>12}{'a CPU second':>15}")
    for count in (options.papers, 10 * options.papers):
        papers = generate(count)
        gc.freeze()  # The generated papers are no part of what a reader's collections cost.
        for name in options.formats:
            with tempfile.TemporaryDirectory() as folder:
                WRITERS[name](papers, path := Path(folder, "papers"))
                rounds = [_measure(path, count, options.records) for _ in range(options.rounds)]
                wall, cpu = (count / statistics.median(each) for each in zip(*rounds, strict=True))
                size = path.stat().st_size / 1e6
            print(f"{name:<10}{count:>10,}{size:>7.0f}{wall:>12,.0f}{cpu:>15,.0f}", flush=True)


def _measure(path: Path, count: int, records_only: bool) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    read = len(read_records(Remarks(path))) if records_only else read_papers([path])[1].records
    if read != count:
        raise SystemExit(f"{read:,} of {count:,} papers were read.")
    return time.perf_counter() - wall, time.process_time() - cpu
