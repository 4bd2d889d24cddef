import os
import signal
from contextlib import contextmanager

import pytest
from distributed import Client, LocalCluster

import huarong as hr
import huarong.distributed

# The second of Korf's 100, which takes 55 moves.
BOARD = "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6"
# A board of 80 moves, which takes minutes.
HARD = "15 14 13 12/10 11 8 9/2 6 5 1/3 7 4 0"


@contextmanager
def own_cluster(**options):
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", **options}
    with LocalCluster(**options) as cluster, Client(cluster, set_as_default=False) as client:
        yield cluster, client


@pytest.fixture(scope="module")
def client():
    with own_cluster(n_workers=2) as (_, client):
        yield client


def test_distances_are_those_of_one_machine(client):
    boards = hr.tiles.new(shape=(3, 4), count=70, seed=1).reshape(7, 10, 3, 4)
    assert (huarong.distributed.distances(client, boards) == hr.tiles.distances(boards)).all()
    boards[6, 2, 0] = 1
    with pytest.raises(hr.Error, match=r"board \[6, 2\]"):
        huarong.distributed.distances(client, boards)


def test_work_waits_for_late_workers_and_says_so(monkeypatch, caplog):
    monkeypatch.setattr(huarong.distributed, "_PATIENT_SECONDS", 0)
    boards = hr.tiles.new(shape=(4, 4), count=1, distance=8, seed=1).repeat(10_000, axis=0)
    reports = []
    with own_cluster(n_workers=0) as (cluster, client):

        def add_workers(progress):
            if not reports:
                cluster.scale(2)
            reports.append(progress)

        assert (huarong.distributed.distances(client, boards, progress=add_workers) == 8).all()
    assert reports[0].task == "workers"
    assert caplog.text.count("has no workers") == 1
    assert len({report.done for report in reports}) > 32, "there are parts for more threads than there were at first"


def test_a_panic_on_a_worker_comes_back_as_an_error(client, monkeypatch):
    def panic(*arguments):
        raise type("PanicException", (BaseException,), {})("broken")

    monkeypatch.setattr(huarong.distributed, "_run_piece", panic)
    with pytest.raises(RuntimeError, match="broken"):
        huarong.distributed.solve(client, BOARD, goal="blank-first")


def test_a_proof_outlives_a_killed_worker(client):
    alive = list(client.run(os.getpid).values())
    killed = []

    def kill_one(progress):
        if progress.lower_bound >= 53 and not killed:
            killed.append(alive[0])
            os.kill(alive[0], getattr(signal, "SIGKILL", signal.SIGTERM))

    result = huarong.distributed.solve(client, BOARD, goal="blank-first", piece_nodes=400, progress=kill_one)
    assert (result.length, result.optimal, result.states[-1], len(killed)) == (55, True, tuple(range(16)), 1)
    client.wait_for_workers(2)


def test_an_interrupted_proof_keeps_its_work(client, tmp_path):
    def interrupt(progress):
        if progress.lower_bound >= 53:
            raise KeyboardInterrupt

    file = tmp_path / "work"
    with pytest.raises(KeyboardInterrupt):
        huarong.distributed.solve(client, BOARD, goal="blank-first", checkpoint=file, progress=interrupt)
    assert hr.tiles.solve(BOARD, goal="blank-first", checkpoint=file, max_nodes=0).lower_bound == 53
    assert huarong.distributed.solve(client, BOARD, goal="blank-first", checkpoint=file).length == 55


def test_a_proof_that_is_not_finished_claims_only_its_bound(client):
    result = huarong.distributed.solve(client, HARD, goal="blank-first", piece_nodes=1000, timeout=0.5)
    assert (result.status, result.limit, result.optimal) == ("limit", "time", False)
    assert result.lower_bound < 80
    assert huarong.distributed.solve(client, "213456780").status == "unsolvable"


def test_a_table_file_that_is_overwritten_does_not_harm_the_workers(tmp_path):
    boards = hr.tiles.new(shape=(3, 3), count=100, seed=1)
    with own_cluster(n_workers=1, env={"HUARONG_CACHE": str(tmp_path)}) as (_, client):
        expected = huarong.distributed.distances(client, boards)
        worker = client.run(os.getpid)
        (table,) = tmp_path.glob("*.table")
        table.write_bytes(b"")
        assert (huarong.distributed.distances(client, boards) == expected).all()
        assert client.run(os.getpid) == worker


def test_an_adaptive_cluster_grows_for_a_long_proof():
    class GrownError(Exception):
        pass

    reversed_board = "0 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 1 2"
    with own_cluster(n_workers=0) as (cluster, client):
        cluster.adapt(minimum=0, maximum=2, interval="200ms")

        def stop_once_grown(progress):
            if progress.round_seconds_left and sum(client.nthreads().values()) == 2:
                assert 0 <= progress.round_share < 1
                raise GrownError

        with pytest.raises(GrownError):
            huarong.distributed.solve(client, reversed_board, timeout=240, progress=stop_once_grown)
