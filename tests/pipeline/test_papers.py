"""From papers to topics to influence, and what stays the same when it is done again."""

import pytest

from tap_core.errors import InputError
from tap_server.answers import duplicates, neighbours, renaming, text, topics
from tap_server.errors import ConflictError
from tap_server.pipeline import intake
from tap_server.pipeline.options import Learning, Options
from tap_server.store import lease, papers, view
from tests.generated_papers import SUBJECTS, generated_papers, json_lines

PAPERS = generated_papers()
THREE = Learning(topics=3)


def load(scratch, records, options=None, graph=None, **request):
    files = [scratch.save(json_lines(records), "papers.jsonl")]
    return scratch.run(intake.read(intake.Request(files, **request))[0], options, graph=graph)


def ask(scratch, answer, *arguments, suffix=""):
    return view.read(scratch.store, scratch.name + suffix, lambda at: answer(at, *arguments))


def subjects(scratch, suffix=""):
    """Each subject's topic, told by its words."""
    found = ask(scratch, topics.topics, suffix=suffix)["topics"]
    return {
        subject: topic
        for topic in found
        for subject, words in SUBJECTS.items()
        if set(topic["words"][:5]) <= set(words.split())
    }


def influences(scratch):
    query = "MATCH (a:Person)-[i:INFLUENCES]->(b) RETURN a.id, b.id, i.topic, i.mu"
    return sorted(scratch.rows(query))


def test_papers_give_topics_leaders_and_a_model_that_places_text(scratch):
    load(scratch, PAPERS, Options(learning=THREE))
    found = subjects(scratch)
    assert {name: topic["leaders"][0]["name"] for name, topic in found.items()} == {
        name: f"{name} head" for name in SUBJECTS
    }
    first = ask(scratch, neighbours.influencers, "Harbour Member 3", None, 1)["influencers"][0]
    assert first["name"] == "harbour head"
    [placed] = ask(scratch, text.classify, "The <i>ferries</i> wait for the tide", 1)["topics"]
    assert placed["id"] == found["harbour"]["id"]
    with pytest.raises(InputError, match="vocabulary"):
        ask(scratch, text.classify, "zebra", 1)

    query = """MATCH (head:Person {name: 'garden head'})-[has:HAS_TOPIC]->()
               RETURN head.papers, COUNT { (head)-[:WROTE {position: 1}]->(:Paper) },
                      sum(has.importance)"""
    assert scratch.rows(query) == [(37, 37, pytest.approx(37, abs=1))]


def test_the_same_papers_in_any_order_give_the_same_result(scratch):
    load(scratch, PAPERS, Options(learning=THREE))
    first, model = influences(scratch), scratch.model()

    changes = load(scratch, PAPERS[::-1], Options())
    assert not any(
        changes[key] for key in ("new_nodes", "changed_nodes", "new_links", "reweighed_links")
    )
    assert (scratch.model(), influences(scratch)) == (model, first)

    load(scratch, PAPERS[100:], replace=True)
    load(scratch, PAPERS[:100], Options(learning=THREE))
    assert scratch.model().id != model.id
    assert influences(scratch) == first


def test_three_graphs_share_papers_and_topics_until_the_last_is_dropped(scratch):
    load(scratch, PAPERS, Options(learning=THREE), graph="citation")
    assert scratch.network() is None
    scratch.analyze(graph="author-citation")
    scratch.analyze()
    suffixes = ["", "_citation", "_author_citation"]
    assert subjects(scratch, "_citation")["harbour"]["leaders"][0]["id"] == "p001"

    scratch.analyze(learning=Learning(topics=4))
    labels = [
        [each["label"] for each in ask(scratch, topics.topics, suffix=s)["topics"]]
        for s in suffixes
    ]
    assert (labels[1:], len(labels[0]), scratch.count("TapModel")) == ([labels[0]] * 2, 4, 1)

    scratch.drop()
    assert scratch.rows("RETURN EXISTS { (:Person)-[:COAUTHOR]-() }") == [(False,)]
    assert scratch.runs_stored() == {scratch.network("_author_citation").run}
    scratch.drop("_citation")
    assert papers.read(scratch.store, scratch.name).cites.nnz == 147
    scratch.drop("_author_citation")
    assert scratch.rows("RETURN COUNT { (:Person) } + COUNT { (:Paper) }") == [(0,)]
    assert sum(map(scratch.count, ["TapModel", "TapRun", "TapCatalogue"])) == 0


def test_new_papers_bring_new_topics_and_a_chosen_label_stays_with_its_topic(scratch):
    load(scratch, PAPERS[:90], Options(learning=THREE))
    renaming.rename(scratch.store, scratch.name, str(subjects(scratch)["garden"]["id"]), "Flowers")
    assert subjects(scratch)["garden"]["label"] == "Flowers"
    with pytest.raises(InputError, match="already"):
        renaming.rename(
            scratch.store, scratch.name, str(subjects(scratch)["harbour"]["id"]), "flowers"
        )
    with lease.hold(scratch.store, scratch.job("analyze")), pytest.raises(ConflictError):
        renaming.rename(scratch.store, scratch.name, "flowers", "Lost in the next model")
    model = scratch.model().id

    load(scratch, PAPERS[90:])
    assert scratch.network().stale
    scratch.analyze()
    assert (scratch.model().id != model, len(scratch.model().topics)) == (True, 3)
    assert subjects(scratch)["garden"]["label"] == "Flowers"


def test_a_corrected_author_list_corrects_the_links(scratch):
    load(scratch, [{"id": "p", "title": "Tides", "authors": ["a", "c"]}])
    load(scratch, [{"id": "p", "authors": ["b", "a"]}])
    assert scratch.rows("MATCH (:Person)-[link:COAUTHOR]->() RETURN link.weight") == [(1,)]
    wrote = "MATCH (who:Person)-[w:WROTE]->(p) RETURN who.id, w.position, p.title ORDER BY who.id"
    assert scratch.rows(wrote) == [("a", 2, "Tides"), ("b", 1, "Tides")]
    assert scratch.rows("RETURN COUNT { (:Person) }") == [(2,)]


def test_an_alias_merges_stored_people_and_results_stay_whole_until_the_next_run(scratch, tmp_path):
    short = [
        paper | {"authors": ["G. Head", *paper["authors"][1:]]} if k in (3, 6) else paper
        for k, paper in enumerate(PAPERS[:60])
    ]
    load(scratch, short, Options(learning=THREE))
    before = influences(scratch), ask(scratch, neighbours.followers, "G. Head", None, 9)
    marked = tmp_path / "marked.csv"
    duplicates.write(duplicates.find(scratch.store, scratch.name)[1], marked)
    marked.write_text(
        marked.read_text().replace("\n,G. Head,garden head", "\nyes,G. Head,garden head")
    )

    changes = scratch.run(intake.read(intake.Request(aliases=marked))[0])
    assert (changes["removed_nodes"], changes["nodes"], scratch.network().stale) == (1, 27, True)
    assert influences(scratch) == before[0]
    assert (
        ask(scratch, neighbours.followers, "G. Head", None, 9)["followers"]
        == before[1]["followers"]
    )

    scratch.analyze()
    merged = influences(scratch)
    assert scratch.rows("RETURN COUNT { (:Person) }") == [(27,)]
    changes = load(scratch, short)
    assert (changes["known_papers"], changes["changed_nodes"]) == (60, 0)
    assert (scratch.network().stale, scratch.count("TapCatalogue")) == (False, 3)
    load(scratch, PAPERS[:60], Options(learning=THREE), replace=True)
    assert influences(scratch) == merged


def test_a_work_that_is_cited_from_outside_leads_on_its_citers_topic(scratch):
    def citing(paper):
        return paper | {"references": [f"Tern C, 1990, {paper['keywords'][0]} letters"]}

    load(scratch, [*map(citing, PAPERS[:3])])
    load(scratch, [*map(citing, PAPERS[3:60])], Options(learning=THREE), graph="citation")
    found = subjects(scratch, "_citation")
    assert {name: topic["leaders"][0]["name"] for name, topic in found.items()} == {
        name: f"Tern C, 1990, {name} letters" for name in SUBJECTS
    }


@pytest.mark.parametrize("model", ["lda", "gat", "iat", "ciat", "act", "categories"])
def test_every_model_finds_the_heads(scratch, model):
    load(scratch, PAPERS, Options(learning=Learning(model, 3)))
    leaders = {each["leaders"][0]["name"] for each in ask(scratch, topics.topics)["topics"]}
    assert (scratch.model().kind, leaders) == (model, {f"{name} head" for name in SUBJECTS})


def test_a_fit_that_is_refused_loses_nothing(scratch):
    load(scratch, PAPERS, Options(learning=THREE))
    before = scratch.model(), influences(scratch)
    with pytest.raises(InputError, match="topics"):
        scratch.analyze(learning=Learning(topics=5000))
    with pytest.raises(InputError, match="no usable words"):
        scratch.analyze(learning=Learning(stop_words=" ".join(SUBJECTS.values()).split()))
    with pytest.raises(InputError, match="no usable words"):
        load(scratch, [{"id": "x", "title": "The", "authors": ["a", "b"]}], Options(), replace=True)
    with pytest.raises(InputError, match="no links"):
        load(scratch, [paper | {"authors": ["a"]} for paper in PAPERS], Options(), replace=True)
    with pytest.raises(InputError, match="holds papers"):
        scratch.load("citing,cited\na,b\n")
    assert (scratch.model(), influences(scratch)) == before


def test_a_plain_network_takes_topics_from_its_nodes_text_or_categories(scratch):
    edges = "citing,cited\n" + "".join(f"{k},{k % 3}\n" for k in range(3, 150))
    texts = scratch.save(
        "".join(f"{each['title']}. {each['abstract']}\n" for each in PAPERS), "text.txt"
    )
    kinds = scratch.save(
        "id,category\n" + "".join(f"{k},{list(SUBJECTS)[k % 3]}\n" for k in range(149))
    )
    scratch.load(edges, node_text=texts, node_categories=kinds)

    scratch.analyze(learning=THREE)
    leaders = {name: topic["leaders"][0]["id"] for name, topic in subjects(scratch).items()}
    assert leaders == {"garden": "0", "harbour": "1", "kitchen": "2"}
    importance = "MATCH (:Node {id: '0'})-[has:HAS_TOPIC]->() RETURN sum(has.importance)"
    assert scratch.rows(importance) == [(pytest.approx(1 + 49, abs=2),)]

    scratch.analyze(learning=Learning("categories"))
    assert ask(scratch, neighbours.influencers, "149", "kitchen", 1)["total"] == 1
    scratch.analyze(learning=Learning(blend=False))
    assert ask(scratch, neighbours.influencers, "149", "kitchen", 1)["reason"] == "not_in_topic"
