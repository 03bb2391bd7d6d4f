"""The six models as one: each token picks an owner, the owner a topic, and the topic an item.

    model   owners to pick from         items
    lda     the paper                   words
    at      the paper's authors         words
    act     the paper's authors         words, each with the paper's venue
    gat     an author and co-authors    the words of all that author's papers
    iat     the paper's words           authors
    ciat    the paper                   words, and authors

Words, people, papers and venues are all rows of one table of counts, with a column for each topic.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..bibliography import MOST_AUTHORS
from .corpus import Corpus, Ragged

WORDS, PEOPLE, VENUES = range(3)
"""The kinds of item. A topic has a distribution over each."""


class Layout(NamedTuple):
    """Tokens, in passages: the tokens of a passage have all but their item in common."""

    item: NDArray[np.uint32]
    """Each token's row."""
    owners: NDArray[np.uint32]
    """Rows; a passage picks from `owners[first_owner : first_owner + choices]`."""
    start: NDArray[np.int64]
    """Each passage's first token, and then the number of tokens."""
    first_owner: NDArray[np.uint32]
    choices: NDArray[np.uint32]
    kind: NDArray[np.uint32]
    venue: NDArray[np.uint32]
    """A row, or 0 for none."""
    paper: NDArray[np.uint32]
    first_row: NDArray[np.int64]
    """Of the words, the people, the venues and the papers that are owners; then the row count."""

    def rows(self, kind: int) -> slice:
        return slice(self.first_row[kind], self.first_row[kind + 1])


def lay_out(corpus: Corpus, model: str) -> Layout:
    papers = np.arange(len(corpus.venue))
    # A paper with no authors owns its words, as in LDA.
    owning = (np.diff(corpus.authors.start) == 0) | (model in ("lda", "ciat"))
    venues = corpus.venue.max(initial=-1) + 1 if model == "act" else 0
    people = 0 if model == "lda" else corpus.people
    first_row = np.cumsum([0, len(corpus.vocabulary), people, venues, owning.sum()])
    authors = Ragged(corpus.authors.start, corpus.authors.items + np.int32(first_row[PEOPLE]))

    # `items` and `owners` number each passage's two lists among these: every paper's words, then
    # every paper's authors, then each owning paper alone, then GAT's groups.
    own_rows = np.arange(first_row[-2], first_row[-1], dtype=np.int32)
    lists = [corpus.words, authors, Ragged(np.arange(len(own_rows) + 1), own_rows)]
    paper = items = papers
    owners = np.where(owning, 2 * len(papers) + np.cumsum(owning) - 1, len(papers) + papers)
    if model == "iat":
        items, owners = len(papers) + papers, papers
    elif model == "ciat":
        paper, owners = papers.repeat(2), owners.repeat(2)
        items = np.column_stack([papers, len(papers) + papers]).ravel()
    elif model == "gat":
        # A crowded paper is read once, as in AT: in groups it would cost its authors squared.
        apart = owning | (np.diff(authors.start) > MOST_AUTHORS)
        wrote = sparse.csr_array(tally(corpus.authors, corpus.people).multiply(~apart[:, None]))
        wrote.eliminate_zeros()
        groups, (member, written) = sparse.csr_array(wrote.T @ wrote), wrote.T.tocsr().nonzero()
        paper = items = np.concatenate([written, papers[apart]])
        owners = np.concatenate([2 * len(papers) + owning.sum() + member, owners[apart]])
        lists.append(Ragged(groups.indptr.astype(np.int64), groups.indices + first_row[PEOPLE]))

    pool = np.concatenate([each.items for each in lists], dtype=np.uint32, casting="unsafe")
    length = np.concatenate([np.diff(each.start) for each in lists], dtype=np.int64)
    first = np.cumsum(length) - length
    usable = (length[items] > 0) & (length[owners] > 0)
    paper, items, owners = paper[usable], items[usable], owners[usable]
    start = np.concatenate([[0], np.cumsum(length[items])])
    venue = corpus.venue[paper]
    return Layout(
        item=pool[np.repeat(first[items] - start[:-1], length[items]) + np.arange(start[-1])],
        owners=pool,
        start=start,
        first_owner=first[owners].astype(np.uint32),
        choices=length[owners].astype(np.uint32),
        kind=np.where(items < len(papers), WORDS, PEOPLE).astype(np.uint32),
        venue=np.where((venue >= 0) & (venues > 0), venue + first_row[VENUES], 0).astype(np.uint32),
        paper=paper.astype(np.uint32),
        first_row=first_row,
    )


def tally(lists: Ragged, columns: int) -> "sparse.csr_array[np.float32]":
    """How often each document lists each number."""
    shape = len(lists.start) - 1, columns
    ones = np.ones(len(lists.items), np.float32)
    counts = sparse.csr_array((ones, lists.items, lists.start), shape, copy=True)
    counts.sum_duplicates()
    return counts
