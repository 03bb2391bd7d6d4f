"""What a run will need, and whether this machine has it."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import psutil
from numpy.typing import NDArray
from scipy import sparse

from tap_core.errors import InputError
from tap_core.progress import Progress
from tap_core.propagation.relevance import Members, relevant
from tap_core.topic_tables import importance_of
from tap_core.workers import default_count

from .. import settings
from ..database import memory
from .incoming import Intake
from .options import Options

LARGE = 1_000_000
"""From this many relationships on, a run says what it will need."""

_SAMPLED_ARCS = 100_000
# Bytes on disk: Neo4j's records, with their properties and index entries.
_NODE, _LINK, _INFLUENCE, _MEMBERSHIP = 200, 85, 85, 170
# Bytes of memory: for the network as a whole, and for a topic while a worker has it.
_BASE, _NODE_HELD, _ARC_HELD, _MEMBER_HELD, _ARC_SOLVED = 2**29, 150, 60, 60, 100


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

    importance: "sparse.csr_array[np.float64]"
    follower: NDArray[np.integer]
    influencer: NDArray[np.integer]
    arcs_a_link: int = 1
    unstored: bool = False
    """Its nodes and links are still to be written."""


def room() -> Room:
    """The disk of a user's own server is not known."""
    free = psutil.virtual_memory().available + psutil.Process().memory_info().rss
    disk = np.inf if settings.own_server() else shutil.disk_usage(settings.home()).free
    return Room(min(free, memory.available() * 2**20), disk)


def check_import(intake: Intake, options: Options) -> None:
    """With supplied topics, the whole analysis can be judged before anything is stored."""
    if (edges := intake.edges) and intake.topics and len(edges.weight) >= _SAMPLED_ARCS:
        importance = importance_of(intake.topics, edges.ids)
        shape = Shape(importance, edges.follower, edges.influencer, 2 - edges.directed, True)
        topics = relevant(importance, options.min_share, options.top_nodes)
        check(shape, topics, options, room(), Progress())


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
        members = topics if same else relevant(shape.importance, other.min_share, other.top_nodes)
        return _fits(estimate(shape, members, other), has)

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
    nodes, links = shape.importance.shape[0], len(shape.follower)
    sizes = [len(members.nodes) for members in topics]
    by_topic = np.concatenate([members.nodes for members in topics]), np.cumsum([0, *sizes])
    member = sparse.csc_array((np.ones(sum(sizes), bool), *by_topic), (nodes, len(topics))).tocsr()
    some = np.random.default_rng(0).choice(links, min(links, _SAMPLED_ARCS), replace=False)
    both = member[shape.follower[some]].multiply(member[shape.influencer[some]])
    arcs = both.sum(axis=0) * shape.arcs_a_link * links / max(len(some), 1)
    kept = np.minimum(arcs, np.multiply(sizes, options.keep_top)) if options.keep_top else arcs

    at_once = np.sort(arcs)[::-1][: (options.workers or default_count()) + 1].sum()
    held = nodes * _NODE_HELD + links * shape.arcs_a_link * _ARC_HELD
    return Needs(
        influences=int(float(f"{kept.sum():.2g}")),
        memberships=sum(sizes),
        memory=int(_BASE + held + shape.importance.nnz * _MEMBER_HELD + at_once * _ARC_SOLVED),
        disk=int(
            kept.sum() * _INFLUENCE
            + sum(sizes) * _MEMBERSHIP
            + shape.unstored * (nodes * _NODE + links * _LINK)
        ),
    )


def _fits(needs: Needs, has: Room) -> bool:
    return needs.memory <= has.memory and needs.disk <= has.disk


def _size(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
