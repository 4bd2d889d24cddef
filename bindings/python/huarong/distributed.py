"""Tiles on a Dask cluster. It needs the extra `huarong[dask]`, and the same release on every worker.

Each task runs on one thread, so a worker uses the threads that Dask gave it and no more. The threads of one worker
share one copy of the tables.
"""

from __future__ import annotations

import json
import logging
import math
import os
import queue
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _boards, _native, tiles
from ._arrays import Source
from ._options import Lang, checked, count
from ._progress import Progress, Reporter
from ._result import Result
from ._words import say

try:
    from distributed import KilledWorker
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('huarong.distributed needs Dask: pip install "huarong[dask]"') from error

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["distances", "solve"]

# Boards differ widely in the time that they take, so each thread gets many parts of an array.
_PARTS_FOR_A_THREAD = 16
# More workers may be on their way, so a part is also kept to about half a second, as long as there are not too many.
_MAX_PARTS = 10_000
# One piece runs while the next is on its way.
_PIECES_FOR_A_THREAD = 2
# An adaptive cluster grows while over five seconds of work are pending for each thread, so a long round keeps more.
_PIECES_IN_A_LONG_ROUND = 12
_LONG_ROUND_SECONDS = 10.0
# A piece takes up to two seconds or so, beside which the scheduler's work for it is small.
_PIECE_NODES = 4 * _native.Proof.DEFAULT_NODES
# Beyond this many threads the pieces grow, so that the client can keep up with them.
_THREADS_AT_USUAL_SIZE = 64
# Dask tries a task on several workers before it gives up. After this many such losses, so does a proof.
_MOST_LOSSES = 3
_WAKE_SECONDS = 0.1
_SAVE_SECONDS = 1.0
_GRACE_SECONDS = 2.0
_COUNT_SECONDS = 1.0
# After so long with no workers, the log says so, since a batch job shows no progress.
_PATIENT_SECONDS = 30.0


def _reporting_panics(function: Callable[..., object], *arguments: object) -> object:
    """A panic is no `Exception`, and Dask's client would wait for such a task for ever."""
    try:
        return function(*arguments)
    except BaseException as error:
        if type(error).__name__ == "PanicException":
            raise RuntimeError(f"huarong panicked: {error}") from None
        raise


class _Tasks:
    """Tasks on a cluster, handed back as they end. Closing it cancels the rest."""

    def __init__(self, client: Any, lang: str) -> None:
        self.client = client
        self.lang = lang
        self.threads = 0
        self.counted_at = -math.inf
        self.warn_at = time.monotonic() + _PATIENT_SECONDS
        self.running: dict[Any, Any] = {}
        self.ended: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def count_threads(self) -> int:
        """The workers' threads, as of a moment ago. It is at least 1, since an adaptive cluster waits for tasks."""
        now = time.monotonic()
        if now - self.counted_at >= _COUNT_SECONDS:
            self.threads, self.counted_at = sum(self.client.nthreads().values()), now
        if self.threads:
            self.warn_at = now + _PATIENT_SECONDS
        elif now >= self.warn_at:
            logging.getLogger(__name__).warning(say("no-workers", self.lang))
            self.warn_at = math.inf
        return max(1, self.threads)

    def activity(self, task: str) -> str:
        """What progress calls the work: this task, unless there is no worker to do it."""
        self.count_threads()
        return task if self.threads else "workers"

    def submit(self, label: object, function: Callable[..., object], *arguments: object) -> None:
        key = f"huarong{function.__name__}-{uuid.uuid4().hex}"
        future = self.client.submit(_reporting_panics, function, *arguments, key=key)
        self.running[future] = label
        future.add_done_callback(self.ended.put)

    def wait(self) -> Iterator[tuple[Any, Any]]:
        """The label and the future of a task that has ended, unless none does for a moment."""
        try:
            future = self.ended.get(timeout=_WAKE_SECONDS)
        except queue.Empty:
            return
        if future in self.running:
            yield self.running.pop(future), future

    def cancel(self, is_wanted: Callable[[Any], bool]) -> None:
        """Cancels the tasks whose labels are not wanted."""
        unwanted = [future for future, label in self.running.items() if not is_wanted(label)]
        for future in unwanted:
            del self.running[future]
        if unwanted and self.client.status == "running":
            self.client.cancel(unwanted)

    def close(self) -> None:
        self.cancel(lambda _: False)


def _worker_job(options: dict[str, Any]) -> _native.Job:
    return _native.Job({**options, "threads": 1}, lang=options["lang"])


def _distances_of(specimen: _native.Puzzle, boards: NDArray[np.uint16], options: dict[str, Any]) -> object:
    # What comes over the network may lie at an odd address, and a copy does not.
    return _native.distances(_worker_job(options), specimen, boards.flatten())


def _run_piece(piece: str, options: dict[str, Any]) -> str:
    return _native.run_piece(_worker_job(options), piece)


def _until(deadline: float, options: dict[str, Any]) -> dict[str, Any]:
    """The options for a piece, which must neither outlast the proof for long nor fail just before it ends."""
    if math.isinf(deadline):
        return options
    return {**options, "timeout": max(0.0, deadline - time.monotonic()) + _GRACE_SECONDS}


def _part_size(boards: int, cells: int, threads: int) -> int:
    in_half_a_second = 200_000 if cells <= 9 else 5000 if cells <= 12 else 250 if cells <= 16 else 1
    for_later_workers = max(in_half_a_second, math.ceil(boards / _MAX_PARTS))
    return max(1, min(for_later_workers, math.ceil(boards / (threads * _PARTS_FOR_A_THREAD))))


def distances(
    client: Client,
    boards: ArrayLike,
    *,
    goal: Source = "ordered",
    shape: tuple[int, int] | None = None,
    tables: Literal["default", "large"] | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    lang: Lang = "en",
    progress: bool | Callable[[Progress], object] | None = None,
) -> NDArray[np.int32]:
    """As `huarong.tiles.distances`, spread over the client's workers. The limits hold for each board."""
    options = checked({"tables": tables, "timeout": timeout, "max_memory": max_memory, "lang": lang})
    stack = _boards.stacked(boards, shape, lang)
    specimen = _boards.specimen(goal, stack.shape[-2:], lang)
    listed = stack.reshape(-1, *stack.shape[-2:])
    found = np.empty(len(listed), np.int32)
    with closing(_Tasks(client, lang)) as tasks, closing(Reporter(progress, lang)) as reporter:
        size = _part_size(len(listed), math.prod(stack.shape[-2:]), tasks.count_threads())
        for first in range(0, len(listed), size):
            tasks.submit(first, _distances_of, specimen, listed[first : first + size], options)
        done = 0
        while tasks.running:
            for first, future in tasks.wait():
                bad, part = future.result()
                if bad is not None:
                    _boards.check(stack, first + bad, lang)
                found[first : first + size] = part
                done += len(part)
            reporter(Progress(tasks.activity("positions"), done, len(listed)))
    return found.reshape(stack.shape[:-2])


def solve(
    client: Client,
    board: Source,
    *,
    goal: Source | None = None,
    shape: tuple[int, int] | None = None,
    notation: Literal["blank", "tile", "number"] | None = None,
    tables: Literal["default", "large"] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    piece_nodes: int | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    lang: Lang = "en",
    progress: bool | Callable[[Progress], object] | None = None,
) -> Result:
    """Find a shortest solution of one board of up to 25 cells, on all the client's workers.

    A length is ruled out only when every piece of its search has come back, so a worker that is lost costs its piece
    and never the proof. Workers may join and leave meanwhile. The result's `stats` are sums over the pieces.

    Args:
        checkpoint: A file on this machine that keeps the work done, as for `huarong.tiles.Puzzle.prove`.
        piece_nodes: The expansions in a piece. By default up to some tens of millions.
        timeout: Seconds for the whole proof. The result then has the status `"limit"`, and the bound so far.
        max_memory: Megabytes for the tables that a worker has yet to load.
    """
    options = checked({"tables": tables, "timeout": timeout, "max_memory": max_memory, "lang": lang})
    deadline = time.monotonic() + options.pop("timeout", math.inf)
    nodes = None if piece_nodes is None else count("piece_nodes", piece_nodes, lang, least=1)
    puzzle = tiles.Puzzle(board, goal=goal, shape=shape, notation=notation, lang=lang)
    proof = _native.Proof(puzzle._native, checkpoint, lang)
    losses = 0
    saved_at = -math.inf
    try:
        with closing(_Tasks(client, lang)) as tasks, closing(Reporter(progress, lang)) as reporter:
            while proof.outcome() is None and time.monotonic() < deadline:
                if time.monotonic() - saved_at >= _SAVE_SECONDS:
                    proof.save()
                    saved_at = time.monotonic()
                fields, outlook = proof.progress()
                report = Progress(*fields)
                if tasks.activity("search") == "search":
                    reporter(report, outlook)
                else:
                    reporter(report._replace(task="workers", round_seconds_left=None, seconds_left=None))
                threads = tasks.count_threads()
                size = nodes or _PIECE_NODES * math.ceil(threads / _THREADS_AT_USUAL_SIZE)
                is_long = (report.round_seconds_left or 0) > _LONG_ROUND_SECONDS
                wanted = threads * (_PIECES_IN_A_LONG_ROUND if is_long else _PIECES_FOR_A_THREAD)
                while len(tasks.running) < wanted and (piece := proof.take(size)):
                    tasks.submit(piece, _run_piece, piece, _until(deadline, options))
                for piece, future in tasks.wait():
                    try:
                        proof.record(future.result())
                    except KilledWorker:
                        losses += 1
                        if losses > _MOST_LOSSES:
                            raise
                        proof.give_back(piece)
                if proof.pieces_out() < len(tasks.running):
                    tasks.cancel(proof.is_waiting_for)
    finally:
        proof.close()
    return puzzle._result(json.loads(proof.stopped_by("time")), lang)
