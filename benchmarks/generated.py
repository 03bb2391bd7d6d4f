"""Generated networks as the solver meets them in a run."""

import numpy as np
from scipy import sparse

from tap_core.generator import GeneratedNetwork, generate
from tap_core.locality import community_order
from tap_core.network import EdgeList

from .scale import NETWORKS, TOPICS

Matrix = sparse.csr_array


def of_the_papers_size(name: str) -> GeneratedNetwork:
    nodes, edges, directed = NETWORKS[name]
    return generate(nodes, edges, TOPICS, directed=directed, seed=1)


def adjacency(edges: EdgeList) -> Matrix:
    matrix = Matrix((edges.weight, (edges.follower, edges.influencer)), (len(edges.ids),) * 2)
    return matrix if edges.directed else matrix + matrix.T


def as_stored(made: GeneratedNetwork) -> tuple[Matrix, Matrix]:
    """The arcs and the importance, with the nodes in the order in which an import creates them."""
    order = community_order(made.edges)
    row, arcs = np.argsort(order).astype(np.int32), adjacency(made.edges).tocoo()
    matrix = Matrix((arcs.data, (row[arcs.row], row[arcs.col])), arcs.shape)
    return matrix, made.topics.importance[order]
