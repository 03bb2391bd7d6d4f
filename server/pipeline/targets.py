"""Which dataset and graph a command means by a name and --graph."""

from tap_core.errors import InputError

from ..store import Store, networks
from ..store.layout import PLAIN
from ..store.runs import Target
from .incoming import Intake


def resolve(store: Store, name: str | None, graph: str | None, intake: Intake | None) -> Target:
    """`name` is a network, a dataset or, with an import of links or papers, something new."""
    network = networks.find(store, name) if name else networks.get(store, None)
    dataset = networks.find_dataset(store, network.dataset if network else name or "")
    if intake and (intake.edges or intake.papers):
        bibliography = intake.papers is not None
    else:
        bibliography = dataset.bibliography if dataset else bool(networks.get(store, name))
    if graph and not bibliography:
        raise InputError("--graph chooses among the graphs of a bibliography, not of an edge list.")

    stored_graph = network.graph if network and network.graph != PLAIN else "coauthor"
    target = Target(dataset.name if dataset else name or "", graph or stored_graph)
    if not bibliography:
        if network and network.name != network.dataset:
            raise InputError(
                f"{name} is a graph of {network.dataset}'s papers. Choose another name."
            )
        target = Target(target.dataset, PLAIN)
    owner = networks.find(store, target.network)
    if owner and owner.dataset != target.dataset:
        raise InputError(
            f"Another network is called {target.network}. Drop it, or choose a new name."
        )
    return target
