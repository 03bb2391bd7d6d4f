import polars as pl
import pytest

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_server.answers import topics as topic_answers
from tap_server.pipeline import intake
from tap_server.store import catalogues, models, networks, view
from tests.generated_papers import generated_papers, json_lines

EDGES = "citing,cited,weight\na,b,1\nb,c,2\n"
TOPICS = "id,art,law\na,1,0\nb,2,3\nc,0,4\n"


def topics_of(scratch):
    table = models.read_table(scratch.store, scratch.model(), "Node")
    return table.labels, dict(zip(table.ids, table.importance.toarray().tolist(), strict=True))


def test_new_names_show_without_a_rerun(scratch):
    def leaders():
        listed = view.read(scratch.store, scratch.name, topic_answers.topics)["topics"]
        return [each["name"] for each in listed[1]["leaders"]]

    scratch.load(EDGES, TOPICS)
    scratch.analyze()
    assert leaders() == ["c"]
    scratch.load(EDGES, "id,name,art,law\na,,1,0\nb,,2,3\nc,Coral Finch,0,4\n")
    assert leaders() == ["Coral Finch"]


def test_importing_twice_changes_nothing(scratch):
    first = scratch.load(EDGES + "a,b,4\n", TOPICS)
    assert (first["new_nodes"], first["new_links"], first["new_topics"]) == (3, 2, True)
    scratch.analyze()
    before = scratch.network()
    again = scratch.load("citing,cited,weight\nb,c,2\na,b,5\n", "id,art,law\nc,0,4\nb,2,3\na,1,0\n")
    assert not any(
        again[key] for key in ("new_nodes", "new_links", "reweighed_links", "new_topics")
    )
    assert scratch.network() == before
    assert scratch.links() == [("a", "b", 5), ("b", "c", 2)]


def test_a_later_import_adds_and_sets(scratch):
    scratch.load(EDGES, TOPICS)
    scratch.analyze()
    published = scratch.influences()
    changes = scratch.load(
        "citing,cited,weight\nb,c,7\nc,b,1\nd,c,1\ne,c,1\n", "id,name,law\nb,Bee,9\nc,,4\nd,Dee,5\n"
    )
    assert (changes["nodes"], changes["links"], changes["nodes_without_topics"]) == (5, 5, 1)
    assert scratch.links() == [
        ("a", "b", 1),
        ("b", "c", 7),
        ("c", "b", 1),
        ("d", "c", 1),
        ("e", "c", 1),
    ]
    assert topics_of(scratch) == (
        ["art", "law"],
        {"a": [1, 0], "b": [0, 9], "c": [0, 4], "d": [0, 5]},
    )
    names = scratch.rows("MATCH (n:Node) RETURN n.name ORDER BY n.id")
    assert [name for [name] in names] == ["a", "Bee", "c", "Dee", "e"]
    assert (scratch.network().stale, scratch.influences()) == (True, published)
    assert scratch.count("TapModel") == 2

    scratch.analyze()
    assert (scratch.network().stale, scratch.count("TapModel")) == (False, 1)
    assert ("c", "d", 1) in scratch.influences()


def test_an_undirected_link_is_the_same_either_way_round(scratch):
    scratch.load("a b 1\nb c 2\n", directed=False)
    scratch.load("b a 1\nc b 3\n", directed=False)
    assert scratch.links() == [("a", "b", 1), ("b", "c", 3)]


def test_what_does_not_fit_the_network_changes_nothing(scratch):
    scratch.load(EDGES + "c,d,1\nd,e,1\ne,f,1\n", TOPICS + "d,1,1\ne,1,1\nf,1,1\n")
    before = scratch.network(), scratch.links(), topics_of(scratch)
    with pytest.raises(InputError, match="is directed"):
        scratch.load("x y\n", directed=False)
    with pytest.raises(InputError, match="topic table"):
        scratch.load("citing,cited\nx,y\n", "id,tea,jam\nx,1,2\ny,3,4\n")
    assert (scratch.network(), scratch.links(), topics_of(scratch)) == before


def test_replace_starts_afresh(scratch):
    scratch.load(EDGES, TOPICS)
    scratch.analyze()
    scratch.load("x y\n", directed=False, replace=True)
    network = scratch.network()
    assert (network.nodes, network.links, network.directed, network.run) == (2, 1, False, None)
    assert (scratch.links(), scratch.count("TapModel")) == ([("x", "y", 1)], 0)


def test_drop_leaves_nothing_of_its_own_and_all_else(scratch, example, home):
    everything = "RETURN COUNT { () }, COUNT { ()-->() }"
    indexes = "SHOW INDEXES YIELD name RETURN name ORDER BY name"
    before = scratch.rows(everything), scratch.rows(indexes)
    scratch.load(EDGES, TOPICS)
    scratch.analyze()
    scratch.drop()
    assert (scratch.rows(everything), scratch.rows(indexes)) == before
    assert not list(home.glob("runs/*"))


def test_a_label_that_the_user_has_is_not_taken(scratch):
    scratch.rows("CREATE (:Node {id: 'theirs'})")
    with pytest.raises(InputError, match="nodes of its own"):
        scratch.load(EDGES)
    assert scratch.rows("MATCH (n:Node) WITH n, n.id AS id DELETE n RETURN id") == [("theirs",)]


class CancelAfter(Progress):
    def __init__(self, stage, times=1):
        self.stage, self.left = stage, times

    def finish(self, stage):
        self.left -= stage == self.stage
        if not self.left:
            raise KeyboardInterrupt


def everything(scratch):
    nodes = f"MATCH (n:Node|{scratch.name}_Person|{scratch.name}_Paper)"
    links = scratch.rows(f"{nodes}-[r]->(m) RETURN n.id, type(r), m.id, properties(r)")
    return (
        scratch.rows(f"{nodes} RETURN properties(n) ORDER BY n.id"),
        sorted(links, key=lambda row: str(row[:3])),
        networks.every(scratch.store),
        networks.find_dataset(scratch.store, scratch.name),
        scratch.count("TapModel"),
        catalogues.current(scratch.store, scratch.name),
    )


@pytest.mark.parametrize("stage", ["Storing nodes", "Storing links", "Storing topics"])
def test_a_cancelled_import_is_taken_back(scratch, save, home, stage):
    edges = save("citing,cited,weight\na,b,9\nc,a,1\nd,a,1\n", "more.csv")
    topics = save("id,name,art,law\na,Ay,5,5\nb,,1,1\nc,,1,1\nd,,1,1\n", "more-topics.csv")
    more = intake.read(intake.Request([edges], topics))[0]
    for _ in ("into nothing", "into a network"):
        before = everything(scratch)
        with pytest.raises(KeyboardInterrupt):
            scratch.run(more, progress=CancelAfter(stage))
        assert everything(scratch) == before
        assert not list(home.glob("runs/*"))
        scratch.load(EDGES, TOPICS)


def test_a_cancelled_import_of_papers_is_taken_back(scratch, save):
    def papers(records, **options):
        return intake.read(intake.Request([save(json_lines(records), "papers.jsonl")], **options))[
            0
        ]

    scratch.run(papers(generated_papers(20)))
    before = everything(scratch)
    other = papers(generated_papers(30, seed=1), aliases=save("garden head,kitchen head\n"))
    with pytest.raises(KeyboardInterrupt):
        scratch.run(other, progress=CancelAfter("Storing co-authorships"), graph="author-citation")
    assert everything(scratch) == before


def test_a_cancelled_replacement_is_finished_before_the_next_import(scratch, save):
    scratch.load("citing,cited\nx,y\n")
    request = intake.Request([save(EDGES, "new.csv")], save(TOPICS, "new-topics.csv"), replace=True)
    with pytest.raises(KeyboardInterrupt):
        scratch.run(intake.read(request)[0], progress=CancelAfter("Storing nodes"))
    scratch.load(EDGES, "id,tea\na,1\nb,2\nc,3\n")
    scratch.analyze()
    assert (scratch.links(), topics_of(scratch)[0]) == ([("a", "b", 1), ("b", "c", 2)], ["tea"])


def test_a_few_rows_update_a_table_only_if_they_are_on_its_topics(scratch, save):
    def load_topics(text):
        request = intake.Request(topic_weights=save(text))
        scratch.run(intake.read(request, linked=pl.Series(["a", "b", "c"]))[0])

    scratch.load(EDGES, "a 1 2 3 4\nb 1 2 3 4\nc 1 2 3 4\n")
    load_topics("a 4 3 2 1\n")
    assert topics_of(scratch)[1] == {"a": [4, 3, 2, 1], "b": [1, 2, 3, 4], "c": [1, 2, 3, 4]}
    with pytest.raises(InputError, match="topic table"):
        load_topics("a 0.5 0.5\n")
    load_topics("a 0.5 0.5\nb 0.1 0.9\n")
    assert topics_of(scratch) == (["topic 0", "topic 1"], {"a": [0.5, 0.5], "b": [0.1, 0.9]})
