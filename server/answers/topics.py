"""Answers about topics: the list, each one's leaders, and its graph."""

from tap_core.errors import InputError

from ..errors import ConflictError
from ..store import Store, lease, networks
from ..store.view import STORED_LEADERS, View
from .naming import find_topic
from .shapes import Arc, Graph, Leaders, Member, Topic, Topics

LABEL_LENGTH = 200
_LEADERS_IN_LIST = 3


def topics(view: View, limit: int | None = None) -> Topics:
    summaries = view.ask("topics", leaders=_LEADERS_IN_LIST)
    return Topics(
        network=view.network.name, run=view.run, total=len(summaries), topics=summaries[:limit]
    )


def leaders(view: View, topic: str, limit: int, offset: int = 0) -> Leaders:
    """The nodes that win the most votes from their followers."""
    found = find_topic(view, topic)
    page = {"topic": found["id"], "offset": offset, "limit": limit}
    top = view.ask("top_leaders", **page)
    ids = top["ids"]
    if min(offset + limit, top["total"]) > STORED_LEADERS:
        ids = view.ask("later_leaders", **page)
    return Leaders(
        network=view.network.name,
        run=view.run,
        topic=found,
        total=top["total"],
        leaders=view.ask("members", ids=ids, topic=found["id"]),
    )


def graph(view: View, topic: str, limit: int) -> Graph:
    """The first `limit` arcs of the topic's backbone, and their nodes."""
    found = find_topic(view, topic)
    backbone = view.ask("backbone", topic=found["id"], limit=limit)
    ids = sorted({*backbone["influencer"], *backbone["follower"]})
    nodes: list[Member] = view.ask("members", ids=ids, topic=found["id"])
    candidates = {node["id"]: node["candidates"] for node in nodes}
    return Graph(
        network=view.network.name,
        run=view.run,
        topic=found,
        total_nodes=backbone["nodes"],
        total_arcs=backbone["influences"],
        nodes=nodes,
        arcs=[
            Arc(influencer=influencer, follower=follower, mu=mu, sole=candidates[follower] == 1)
            for influencer, follower, mu in zip(
                backbone["influencer"], backbone["follower"], backbone["mu"], strict=True
            )
        ],
    )


def rename(store: Store, network: str | None, topic: str, label: str) -> Topic:
    """Label a topic anew, in every network that has it."""
    label = " ".join(label.split())
    if not label or len(label) > LABEL_LENGTH or label.isdigit():
        raise InputError(f"A label has 1 to {LABEL_LENGTH} characters, and is not just a number.")
    view = View(store, network)
    found = find_topic(view, topic)
    if any(
        each["label"].lower() == label.lower() for each in view.topics if each["id"] != found["id"]
    ):
        raise InputError(f"Another topic is already called {label!r}.")
    # New topics take their labels from the current ones when they are made, and not again.
    dataset = networks.find_dataset(store, view.network.dataset)
    holder = lease.holders(store).get(view.network.dataset)
    if (holder and not lease.has_lapsed(holder)) or not dataset or dataset.model != view.model:
        raise ConflictError(
            f"The topics of {view.network.name} may be about to change. "
            "Rename after its analysis has finished."
        )
    view.rename_topic(found["id"], label)
    return Topic(id=found["id"], label=label)
