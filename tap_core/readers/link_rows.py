"""The rows of all of an import's files, gathered into one network with one direction."""

from array import array
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..errors import DirectionError
from ..network import EdgeList
from .links import Arcs, pack
from .numbering import Numbering
from .reports import Remarks, quoted


@dataclass
class Source:
    """A file of links."""

    remarks: Remarks
    evidence: str | None
    """How the file tells its direction, if it does."""
    hint: str | None = None
    """Why it is directed, unless it lists every edge both ways."""
    example: tuple[str, str] = ("", "")


class LinkRows:
    """Self-loops and zero weights are counted and left out."""

    def __init__(self, directed: bool | None) -> None:
        self.directed = directed
        self.records = self.self_loops = 0
        self.sources: list[Source] = []
        """Those that hold at least one link."""
        self.numbering = Numbering()
        # These grow in place, so a large file is never held twice.
        self._keys, self._weight, self._one_way = array("q"), array("d"), bytearray()

    @property
    def weights(self) -> NDArray[np.float64]:
        return np.asarray(self._weight)

    def add(
        self,
        source: Source,
        lines: NDArray[np.int64],
        ends: tuple[pl.Series, pl.Series],
        weight: NDArray[np.float64],
        one_way: NDArray[np.bool_],
    ) -> None:
        """`ends` are the ids of the followers and of the influencers."""
        follower, influencer = map(self.numbering.number, ends)
        loop = follower == influencer
        keep = (weight > 0) & ~loop
        self.records += len(loop)
        self.self_loops += int(loop.sum())
        source.remarks.skip(lines[~keep & ~loop], "the weight is 0")
        if keep.any() and not (self.sources and self.sources[-1] is source):
            k = int((keep & one_way if (keep & one_way).any() else keep).argmax())
            source.example = ends[0][k], ends[1][k]
            self.sources.append(source)
        self._keys.frombytes(pack(follower, influencer)[keep].tobytes())
        self._weight.frombytes(weight[keep].tobytes())
        self._one_way += one_way[keep].tobytes()

    def link(self) -> tuple[EdgeList, str, int]:
        """The links, how their direction was decided, and how many rows were merged."""
        keys, weight = np.asarray(self._keys), self.weights
        mutual = ~np.frombuffer(self._one_way, bool)
        silent = [source for source in self.sources if source.evidence is None]
        directed, reason = self.directed, "as asked"
        if directed is None and not any(source.hint is None for source in silent):
            reasons = (str(source.evidence or source.hint) for source in self.sources)
            reason = " and ".join(dict.fromkeys(reasons))
            if len(silent) < len(self.sources):
                directed = not mutual.all()
        if directed and mutual.any():
            keys, weight = np.r_[keys, keys[mutual] ^ 1], np.r_[weight, weight[mutual]]
            reason += "; an undirected edge is an arc each way"
        arcs = Arcs.add_up(keys, weight)
        if directed is None:
            directed = not arcs.all_listed_both_ways()
            if not directed:
                reason = "since every edge is listed both ways"
            elif unsure := [source for source in silent if source.hint is None]:
                raise _ask_direction(unsure[0])
        ids = self.numbering.ids
        edges = arcs.as_directed(ids) if directed else arcs.as_undirected(ids)
        return edges, reason, len(keys) - len(edges.weight)


def _ask_direction(source: Source) -> DirectionError:
    follower, influencer = map(quoted, source.example)
    fault = source.remarks.fault(
        "the file does not say whether its links have a direction. Give --directed if its first "
        f"link means that {influencer} may influence {follower} (--reverse turns the arrows), or "
        "--undirected if each may influence the other."
    )
    return DirectionError(*fault.args)
