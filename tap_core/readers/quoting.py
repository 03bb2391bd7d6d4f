"""One pass over a table's bytes, to see whether Polars can split them as they are."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

PADDING = " \t\xa0\u200b\u202f\u3000\ufeff\x1a"

_QUOTE, _LINE_FEED = b'"\n'
_OPENS, _CLOSES = (
    np.isin(np.arange(256), [character.encode()[end] for character in PADDING]) for end in (0, -1)
)


class Quoting(NamedTuple):
    regular: bool
    """Quotes stand only around whole cells of one line, or twice inside those."""
    padded: bool
    """Some cell may start or end with `PADDING`."""


def inspect(data: bytes, separator: str) -> Quoting:
    """`data` ends in a line feed."""
    return Quoting(*_inspect(np.frombuffer(data, np.uint8), ord(separator), _OPENS, _CLOSES))


@njit(cache=True, nogil=True)
def _inspect(
    data: NDArray[np.uint8], separator: int, opens: NDArray[np.bool_], closes: NDArray[np.bool_]
) -> tuple[bool, bool]:
    padded, k, size = False, 0, len(data)
    while k < size:
        quoted = data[k] == _QUOTE
        start = k = k + quoted
        if quoted:
            while k < size - 1 and data[k] != _LINE_FEED:
                if data[k] == _QUOTE:
                    if data[k + 1] != _QUOTE:
                        break
                    k += 1
                k += 1
            if k >= size - 1 or data[k] != _QUOTE:
                return False, True
        else:
            while k < size - 1 and data[k] != separator and data[k] != _LINE_FEED:
                if data[k] == _QUOTE:
                    return False, True
                k += 1
        if k > start and (opens[data[start]] or closes[data[k - 1]]):
            padded = True
        k += quoted
        if data[k] != separator and data[k] != _LINE_FEED:
            return False, True
        k += 1
    return True, padded
