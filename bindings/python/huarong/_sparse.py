"""Takes a SciPy sparse array as edges. Row `i` holds the costs of the edges that leave node `i`, as in `csgraph`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import costs_of
from ._errors import refusal
from ._words import say

MAX_EDGES = 2**31 - 1


class Rows(NamedTuple):
    """Compressed sparse rows: where each node's edges begin, where each edge leads, and what it costs."""

    starts: NDArray[np.uint32]
    heads: NDArray[np.uint32]
    costs: NDArray[np.float64]

    def tails(self) -> NDArray[np.uint32]:
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.uint32), np.diff(self.starts))

    def both_ways(self) -> "Rows":
        tails = np.concatenate([self.tails(), self.heads])
        order = np.argsort(tails, kind="stable")
        starts = np.searchsorted(tails[order], np.arange(len(self.starts))).astype(np.uint32)
        return Rows(starts, np.concatenate([self.heads, self.tails()])[order], np.tile(self.costs, 2)[order])

    def to_dict(self) -> dict[int, dict[int, float]]:
        """Each node's children, with the cheapest edge to each."""
        graph: dict[int, dict[int, float]] = {node: {} for node in range(len(self.starts) - 1)}
        for tail, head, cost in zip(self.tails().tolist(), self.heads.tolist(), self.costs.tolist(), strict=True):
            if cost != np.inf and not cost >= graph[tail].get(head, np.inf):
                graph[tail][head] = cost
        return graph


def is_sparse(source: Any) -> bool:
    return hasattr(source, "tocsr")


def rows_of(source: Any, directed: bool, no_edge: Any, lang: str) -> tuple[Rows, list[str]]:
    """The edges, and notes on what was assumed."""
    if len(source.shape) != 2 or source.shape[0] != source.shape[1]:
        raise refusal("size-mismatch", "not-square", lang, shape=source.shape)
    if max(source.shape[0], source.nnz) > MAX_EDGES:
        raise refusal("too-large", "too-many-edges", lang, most=MAX_EDGES)
    matrix = source.tocsr()
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    repeats = source.nnz - matrix.nnz if source.format in ("coo", "csr", "csc") else 0
    starts, heads = (
        numbers.view(np.uint32) if numbers.dtype == np.int32 else numbers.astype(np.uint32)
        for numbers in (matrix.indptr, matrix.indices)
    )
    rows = Rows(starts, heads, np.ascontiguousarray(costs_of(matrix.data, lang)))
    if no_edge is not None:
        rows = rows._replace(costs=np.where(rows.costs == float(no_edge), np.inf, rows.costs))
    # SciPy takes a stored 0 for a free edge, but people store one to delete an edge.
    elif not rows.costs.all() and np.any((rows.costs == 0) & (rows.tails() != rows.heads)):
        raise refusal("ambiguous", "zero-or-no-edge", lang)
    return rows if directed else rows.both_ways(), [say("added-up", lang, count=repeats)] if repeats else []
