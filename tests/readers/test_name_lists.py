"""Pools of reviewers and lists of experts, as people save them."""

import pytest
import xlsxwriter

from tap_core.errors import InputError
from tap_core.readers.name_lists import read_expert_lists, read_names

NAMES = ["Zoë Wren", "Dusky Lark"]


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Wren\nDusky Lark",
        "\ufeff# The committee\r\nZoë Wren \r\n\r\nDusky Lark,\r\n",
        'Name\n"Zoë Wren"\n"Dusky Lark"\n',
        "Zoë Wren\nDusky Lark\n".encode("utf-16"),
        "id,Name,E-mail\n1,Zoë Wren,z@example.org\n2,Dusky Lark,\n",
        "First name;Last name\nZoë;Wren\nDusky;Lark\n",
    ],
)
def test_a_pool(save, content):
    assert read_names(save(content), []) == NAMES


def test_a_comma_in_a_name_is_no_column(save):
    assert read_names(save("Wren, Zoë\nLark, Dusky\n"), []) == ["Wren, Zoë", "Lark, Dusky"]


@pytest.mark.parametrize("heading", [[], ["Reviewer"]])
def test_a_pool_in_a_workbook(tmp_path, heading):
    with xlsxwriter.Workbook(path := tmp_path / "pool.xlsx") as book:
        book.add_worksheet().write_column(0, 0, heading + NAMES)
    assert read_names(path, []) == NAMES


def test_a_folder_is_named_for_its_queries_and_stray_bytes_are_noted(save, tmp_path):
    save("Zoë Wren\n", "tide-tables.txt")
    save(b"Dusky Lark\nZo\xeb Wren\n", "oak_trees.txt")
    save("About these lists", "README.md")
    lists = read_expert_lists(tmp_path, notes := [])
    assert lists == {"oak trees": ["Dusky Lark", "Zo\ufffd Wren"], "tide tables": ["Zoë Wren"]}
    assert "oak_trees.txt: some letters are not UTF-8" in notes[-1]


@pytest.mark.parametrize(
    "content",
    [
        "query,name\ntide tables,Zoë Wren\ntide tables,Dusky Lark\n",
        "tide tables\tZoë Wren\ntide tables\tDusky Lark\n",
        "Expert;Topic;Grade\nZoë Wren;tide tables;3\nOak;tide tables;0\nDusky Lark;tide tables;1\n",
    ],
)
def test_a_table_of_queries_and_names(save, content):
    assert read_expert_lists(save(content), []) == {"tide tables": NAMES}


@pytest.mark.parametrize(
    "content", ["name,email\nZoë Wren,z\n", "Zoë Wren\nDusky Lark\n", "query,name\n,Zoë Wren\n", ""]
)
def test_a_table_without_queries_is_refused(save, content):
    with pytest.raises(InputError, match=r"query|empty"):
        read_expert_lists(save(content), [])
