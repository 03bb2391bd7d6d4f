"""The labels of a new model. One that a user chose stays with its topic."""

from collections.abc import Sequence
from typing import Any

from ..store import models, runs
from ..store.lease import Lease
from ..store.models import Model, StoredTopic

_SAME_TOPIC = 0.5  # The part of its best words that a topic must keep.


def new_model(
    lease: Lease,
    kind: str,
    labels: list[str],
    words: Sequence[list[str]] = (),
    settings: dict[str, Any] | None = None,
) -> Model:
    topics = [
        StoredTopic(id=topic, label=label, words=words[topic] if words else [])
        for topic, label in enumerate(labels)
    ]
    if previous := models.read(lease.store, lease.state().model):
        for old in (topic for topic in previous.topics if topic.get("renamed")):
            likeness = [_likeness(old, previous.labels[old["id"]], new) for new in topics]
            if max(likeness) >= _SAME_TOPIC:
                topics[likeness.index(max(likeness))].update(
                    {"label": old["label"], "renamed": True}
                )
    return Model(runs.next_id(lease.store), kind, labels, settings or {}, topics)


def lost_labels(previous: Model | None, model: Model) -> list[str]:
    """The labels that a user chose, and that no new topic is like enough to take."""
    kept = {topic["label"] for topic in model.topics}
    chosen = (
        [topic["label"] for topic in previous.topics if topic.get("renamed")] if previous else []
    )
    return [label for label in chosen if label not in kept]


def _likeness(old: StoredTopic, original: str, new: StoredTopic) -> float:
    if new.get("renamed"):
        return 0
    if not old["words"]:
        return float(original == new["label"])
    return len(set(old["words"]) & set(new["words"])) / len(old["words"])
