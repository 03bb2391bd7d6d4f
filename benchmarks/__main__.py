"""python -m benchmarks [STUDY] [OPTIONS]. With no study, the table of every feature."""

import signal
import sys
from importlib import import_module

STUDIES = {
    "scale": "the paper's two networks, stage by stage",
    "planted": "how many planted influencers TAP and its baselines find",
    "propagation": "TAP against NumPy, and two workers against one",
    "cluster": "the costs of a Dask cluster",
    "database": "reading and writing, against the usual use of the driver",
    "readers": "each format of papers",
    "edge_lists": "each format of edge lists",
    "topics": "topic models against tomotopy and gensim",
    "topic_models": "Daud's comparison of author topic models",
    "experts": "the quality of experts and reviewers, and TPRI against igraph",
    "load": "requests a second, against a bare Flask route",
    "page": "drawing, panning and zooming a large graph",
}


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Else its Neo4j would stay up.
    if len(sys.argv) > 1 and sys.argv[1] in STUDIES:
        name = sys.argv.pop(1)
        sys.argv[0] = f"python -m benchmarks {name}"
        import_module(f".{name}", __package__).main()
    else:
        from . import table

        table.main(sys.argv[1:], STUDIES)


if __name__ == "__main__":
    main()
