"""A topic's label, as a user sets it."""

from tap_core.errors import InputError

from ..errors import ConflictError
from ..store import Store, networks
from ..store.view import View
from .catalogue import at_work
from .lookup import find_topic
from .shapes import Topic

LABEL_LENGTH = 200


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
    if view.network.dataset in at_work(store) or not dataset or dataset.model != view.model:
        raise ConflictError(
            f"The topics of {view.network.name} may be about to change. "
            "Rename after its analysis has finished."
        )
    view.rename_topic(found["id"], label)
    return Topic(id=found["id"], label=label)
