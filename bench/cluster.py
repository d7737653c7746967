"""Dask: two one-thread workers against one, and the work that more workers do twice."""

import json
import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from logging import CRITICAL
from pathlib import Path
from statistics import linear_regression

import networkx
from distributed import LocalCluster
from frame import GRUNDY, Bench, Run, duration, heading, ratio, row

SHORT_POSITION = "cram:5x9"
LONG_POSITIONS = "obstruction:9x10", "cram:6x7", "node-kayles(queens):14"
PROJECTED_CORES = 1000


@contextmanager
def scheduler(workers: int) -> Iterator[str]:
    """A new cluster, so that no table is warm."""
    options = {"threads_per_worker": 1, "memory_limit": None, "silence_logs": CRITICAL}
    with LocalCluster(n_workers=workers, dashboard_address="127.0.0.1:0", **options) as cluster:
        yield cluster.scheduler_address


def on_workers(bench: Bench, workers: int, *arguments: object) -> Run:
    with scheduler(workers) as address:
        return bench.run([GRUNDY, *arguments, "--json", "--scheduler", address])


def random_graphs(path: Path, count: int) -> Path:
    generator = random.Random(1)
    graphs = (networkx.gnp_random_graph(36, 0.2, generator) for _ in range(count))
    path.write_bytes(b"".join(networkx.to_graph6_bytes(graph, header=False) for graph in graphs))
    return path


def speed_ups(bench: Bench) -> None:
    positions = LONG_POSITIONS if bench.long else (SHORT_POSITION,)
    games, count = (600_000, 1000) if bench.long else (200_000, 300)
    graphs = random_graphs(bench.scratch / "graphs.g6", count)
    match = "squares", "match", "random", "engine", "--games", games
    heading("Two workers against one", "work", "one", "two", "speed-up", "target")
    for title, target, *arguments in (
        (f"{games:,} games of Squares", "1.8×", *match),
        (f"{count:,} graphs of 36 vertices", "1.8×", "solve", "--graph", graphs, "--no-store"),
        *((f"`value {text}`", "1.5×", "value", text, "--no-store") for text in positions),
    ):
        one, two = (on_workers(bench, workers, *arguments) for workers in (1, 2))
        assert answers(one) == answers(two)
        times = duration(one.seconds), duration(two.seconds)
        row(title, *times, ratio(one.seconds, two.seconds), target)


def answers(run: Run) -> list[tuple[object, object]]:
    lines = map(json.loads, run.stdout.splitlines())
    return [(line.get("value"), line.get("first_wins")) for line in lines]


def duplicated_work(bench: Bench, position: str) -> None:
    columns = "workers", "positions searched", "over one worker", "speed-up on as many cores"
    heading(f"Duplicated work on {position}", *columns)
    nodes = {}
    for workers in 1, 2, 4, 8, 16:
        run = on_workers(bench, workers, "value", position, "--no-store")
        nodes[workers] = json.loads(run.stdout)["nodes"]
        excess = nodes[workers] / nodes[1]
        row(workers, f"{nodes[workers]:,}", f"{excess:.2f}×", f"at most {workers / excess:.1f}×")
    logs = [(math.log(workers), math.log(count / nodes[1])) for workers, count in nodes.items()]
    power = linear_regression(*zip(*logs, strict=True), proportional=True).slope
    excess = PROJECTED_CORES**power
    label = f"{PROJECTED_CORES:,}, projected as workers^{power:.2f}"
    row(label, "", f"{excess:.0f}×", f"at most {PROJECTED_CORES / excess:.0f}×")


if __name__ == "__main__":  # Dask's workers import this file.
    bench = Bench(__doc__)
    speed_ups(bench)
    duplicated_work(bench, SHORT_POSITION)
