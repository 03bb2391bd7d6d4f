"""Papers on the command line."""

import pytest

from tests.generated_papers import generated_papers, json_lines


@pytest.fixture
def papers(save):
    odd = [{"id": "mute", "authors": ["garden head"]}, {"id": "orphan", "title": "Tide and anchor"}]
    crowded = {"id": "crowded", "title": "Tulip", "authors": [f"one of {k}" for k in range(3000)]}
    return save(json_lines([*generated_papers(), *odd, crowded]), "papers.jsonl")


def test_one_command_from_papers_to_influence(tap, papers, save):
    stop = save("Tulips\nanchor\n", "stop.txt")
    shown = tap("analyze", papers, "-n", "trades", "--topics", 3, "--stop-words", stop).stdout
    for line in "153 papers, 3,027 authors", "1 paper with no text", "1 paper with no authors":
        assert line in shown
    assert "link nobody, but count for topics: 1." in shown

    [placed] = tap.json("classify", "yeast in the oven", "-n", "trades", "--limit", 1)["topics"]
    tap("rename", placed["id"], "Baking & <more>", "-n", "trades")
    assert (
        tap.json("leaders", "-t", "baking", "-n", "trades")["leaders"][0]["name"] == "kitchen head"
    )

    rerun = tap.json("analyze", "-n", "trades", "--graph", "citation")
    assert (rerun["network"], "Learning topics" in rerun["seconds"]) == ("trades_citation", False)
    assert rerun["topics"][placed["id"]]["label"] == "Baking & <more>"
    assert not {"tulip", "anchor"} & {
        word for topic in rerun["topics"] for word in topic["words"][:5]
    }
    tap("drop", "trades")
    tap("drop", "trades_citation")


def test_evaluate_topics(tap, papers, tmp_path):
    plot = tmp_path / "models.svg"
    arguments = (
        "evaluate",
        "topics",
        papers,
        "--models",
        "AT,lda",
        "--topics",
        "1,3",
        "--plot",
        plot,
    )
    perplexity = {
        (row["model"], row["topics"]): row["perplexity"] for row in tap.json(*arguments)["measures"]
    }
    assert list(perplexity) == [("at", 1), ("at", 3), ("lda", 1), ("lda", 3)]
    assert perplexity["at", 3] < perplexity["at", 1] / 2
    assert "<svg" in plot.read_text()
