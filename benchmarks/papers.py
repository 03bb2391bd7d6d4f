"""Generated papers. Each is on one subject, which has its own words, authors and literature."""

from typing import Any

import numpy as np

Paper = dict[str, Any]

_WORDS = 20_000
_SUBJECTS = 10
_LOYALTY = 0.8  # The chance that a word, an author or a reference is of the paper's own subject.


def generate(count: int, abstract: int = 120) -> list[Paper]:
    """Each has a title of 9 words, an `abstract` of so many, 4 authors and 10 references."""
    random = np.random.default_rng(0)
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    words = np.array(["".join(random.choice(letters, 3 + k % 8)) for k in range(_WORDS)], object)
    people = np.array(
        [f"{one.title()}, {other.title()}" for one, other in random.choice(words, (count, 2))],
        object,
    )

    def drawn(among: int, each: int, skew: int) -> np.ndarray:
        """Papers × `each` numbers. Number k is of subject k mod 10, and low ones are favoured."""
        shape, own = (count, each), np.arange(count)[:, None] % _SUBJECTS
        other = random.integers(_SUBJECTS, size=shape)
        subject = np.where(random.random(shape) < _LOYALTY, own, other)
        return (random.random(shape) ** skew * (among // _SUBJECTS)).astype(
            int
        ) * _SUBJECTS + subject

    texts = drawn(_WORDS, 9 + abstract, 4)
    authors, references = drawn(count, 4, 2), drawn(count, 10, 2)
    return [
        {
            "id": f"W{k}",
            "doi": f"10.1000/{k}",
            "title": " ".join(words[texts[k, :9]]),
            "abstract": " ".join(words[texts[k, 9:]]),
            "venue": f"Journal of {words[k % 300]}",
            "year": 1990 + k % 33,
            "authors": people[authors[k]].tolist(),
            "references": [f"W{cited}" for cited in references[k]],
        }
        for k in range(count)
    ]
