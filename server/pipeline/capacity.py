"""What a run will need, and whether this machine has it."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import psutil
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_core.propagation.relevance import Importance, Members, TooManyMembersError, relevant
from tap_core.topic_tables import lined_up
from tap_core.workers import default_count

from .. import settings
from ..database import memory
from .incoming import Intake
from .options import Options

LARGE = 1_000_000
"""From this many relationships on, a run says what it will need."""

_SAMPLED_ARCS = 100_000
# Bytes on disk: Neo4j's records, with their properties and index entries.
_NODE, _LINK, _INFLUENCE, _MEMBERSHIP = 200, 85, 90, 180
_MOST_LOGS = 500e6  # What is written is logged first, until the next checkpoint.
# Bytes of memory. An arc is solved while a worker has its topic, and the rest are held throughout.
_BASE, _WORKER, _NODE_HELD, _ARC_HELD, _ARC_SOLVED = 400e6, 150e6, 150, 40, 100
_MEMBER_HELD, _INFLUENCE_HELD, _CELL_HELD = 80, 50, 36


class Needs(NamedTuple):
    influences: int
    memberships: int
    memory: int
    disk: int


class Room(NamedTuple):
    memory: int
    disk: float


class Shape(NamedTuple):
    """As much of a network as an estimate takes."""

    importance: Importance
    follower: NDArray[np.integer]
    influencer: NDArray[np.integer]
    """The two ends of a random sample of the arcs."""
    arcs: int
    unstored_links: int = 0
    """With any, the nodes too are still to be written."""

    @staticmethod
    def of(importance: Importance, arcs: "csr_array[np.float64]") -> "Shape":
        some = _sample(arcs.nnz)
        follower = np.searchsorted(arcs.indptr, some, "right") - 1
        return Shape(importance, follower, arcs.indices[some], arcs.nnz)


def room() -> Room:
    """The disk of a user's own server is not known."""
    free = psutil.virtual_memory().available + psutil.Process().memory_info().rss
    total = memory.available()
    if settings.own_server():
        return Room(min(free, total * 2**20), np.inf)
    # The managed Neo4j grows into its share during the run. A small run is always tried.
    ours = max(total - memory.heap(total) - memory.page_cache(total), 1024)
    return Room(min(free, ours * 2**20), shutil.disk_usage(settings.home()).free)


def check_import(intake: Intake, options: Options) -> None:
    """With supplied topics, the whole analysis can be judged before anything is stored."""
    if (edges := intake.edges) and intake.topics and len(edges.weight) >= _SAMPLED_ARCS:
        links, has = len(edges.weight), room()
        ends = edges.follower[_sample(links)], edges.influencer[_sample(links)]
        importance = lined_up(intake.topics, edges.ids)
        shape = Shape(importance, *ends, links * (2 - edges.directed), links)
        check(shape, members(importance, options, has), options, has, Progress())


def members(importance: Importance, options: Options, has: Room) -> list[Members]:
    """Each topic's members. A dense table can have so many that even listing them would not fit."""
    most = has.memory // _MEMBER_HELD
    try:
        return relevant(importance, options.min_share, options.top_nodes, most)
    except TooManyMembersError:
        way = "Lower --top-nodes" if options.top_nodes else "Raise --min-share, or give --top-nodes"
        raise InputError(
            f"This run would give over {most:,} memberships of topics, but only "
            f"{_size(has.memory)} of memory is free. {way}."
        ) from None


def check(
    shape: Shape, topics: Sequence[Members], options: Options, has: Room, progress: Progress
) -> None:
    """Refuse what cannot fit, naming options with which it would."""
    needs = estimate(shape, topics, options)
    about = (
        f"about {needs.influences:,} influences and {needs.memberships:,} memberships of topics, "
        f"which take {_size(needs.memory)} of memory and {_size(needs.disk)} of disk"
    )
    if _fits(needs, has):
        if needs.influences + needs.memberships >= LARGE:
            progress.notice(f"Expect {about}.")
        return

    def fits(option: str, value: Any) -> bool:
        other = replace(options, **{option: value})
        same = option in ("keep_top", "workers")
        with suppress(InputError):
            found = topics if same else members(shape.importance, other, has)
            return _fits(estimate(shape, found, other), has)
        return False

    ways = [
        f"--{option.replace('_', '-')} {value}"
        for option, values in {
            "workers": (1,),
            "keep_top": (10, 5, 3, 1),
            "min_share": (0.1, 0.2, 0.4),
            "top_nodes": (100_000, 10_000, 1000, 100),
        }.items()
        if (value := next((each for each in values if fits(option, each)), None))
    ]
    lacking, free = ("memory", has.memory) if needs.memory > has.memory else ("disk", has.disk)
    advice = f"It would fit with {' or '.join(ways)}." if ways else "No option makes it fit."
    raise InputError(
        f"This run would give {about}, but only {_size(free)} of {lacking} is free. {advice}"
    )


def estimate(shape: Shape, topics: Sequence[Members], options: Options) -> Needs:
    """Influences are counted on a sample of the arcs. What --min-mu will cut cannot be known."""
    nodes, workers = shape.importance.shape[0], options.workers or default_count()
    sizes = [len(each.nodes) for each in topics]
    by_topic = np.concatenate([each.nodes for each in topics]), np.cumsum([0, *sizes])
    member = csc_array((np.ones(sum(sizes), bool), *by_topic), (nodes, len(topics))).tocsr()
    both = member[shape.follower].multiply(member[shape.influencer])
    arcs = both.sum(axis=0) * shape.arcs / max(len(shape.follower), 1)
    kept = np.minimum(arcs, np.multiply(sizes, options.keep_top)) if options.keep_top else arcs

    held = _BASE + nodes * _NODE_HELD + shape.arcs * _ARC_HELD
    held += sum(sizes) * _MEMBER_HELD + kept.sum() * _INFLUENCE_HELD
    solving = np.sort(arcs)[::-1][: workers + 1].sum() * _ARC_SOLVED
    solving += workers * _WORKER if shape.arcs > _SAMPLED_ARCS else 0  # Small runs use threads.
    if options.method == "cosine":  # It alone takes the whole table.
        solving += sum(block.nnz for _, block in shape.importance.blocks()) * _CELL_HELD
    network = nodes * _NODE + shape.unstored_links * _LINK if shape.unstored_links else 0
    records = kept.sum() * _INFLUENCE + sum(sizes) * _MEMBERSHIP + network
    return Needs(
        influences=int(float(f"{kept.sum():.2g}")),
        memberships=sum(sizes),
        memory=int(held + solving),
        disk=int(records + min(records, _MOST_LOGS)),
    )


def _sample(arcs: int) -> NDArray[np.int64]:
    return np.random.default_rng(0).choice(arcs, min(arcs, _SAMPLED_ARCS), replace=False)


def _fits(needs: Needs, has: Room) -> bool:
    return needs.memory <= has.memory and needs.disk <= has.disk


def _size(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
