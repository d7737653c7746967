"""The files of results: their cheap rows are recomputed, and the manual shows what they hold."""

import csv
from pathlib import Path

import pytest

import grundy
from grundy import kernels

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
GAMES = {
    "obstruction": "obstruction",
    "obstruction_strips": "obstruction",
    "node_kayles_grid_3xn": "node-kayles(grid)",
}


def read(name):
    lines = (ROOT / "results" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((x for x in lines if not x.startswith("#")), delimiter="\t"))


@pytest.mark.skipif(not kernels.AVAILABLE, reason="needs the kernels")
@pytest.mark.parametrize("name", GAMES)
def test_the_cheap_rows_come_out_again(name):
    rows = [row for row in read(name) if int(row["nodes"]) < 50_000]
    assert len(rows) >= 10
    solver = grundy.Solver(threads=1)
    for row in rows:
        position = grundy.parse(f"{GAMES[name]}:{row['rows']}x{row['columns']}")
        assert solver.value(position) == int(row["value"]), row


def test_the_manual_shows_the_table():
    values = {(int(row["rows"]), int(row["columns"])): row["value"] for row in read("obstruction")}
    for rows in range(1, 11):
        cells = (values[min(rows, n), max(rows, n)] for n in range(1, 11))
        assert f"| **{rows}** | {' | '.join(cells)} |" in PAGE


@pytest.mark.parametrize(
    ("name", "height", "first"),
    [*(("obstruction_strips", height, 11) for height in "356"), ("node_kayles_grid_3xn", "3", 17)],
)
def test_the_manual_shows_each_strip(name, height, first):
    values = {int(row["columns"]): row["value"] for row in read(name) if row["rows"] == height}
    last = max(values)
    assert f"| {first} to {last} | {' '.join(values[n] for n in range(first, last + 1))} |" in PAGE


def test_every_first_move_on_ten_by_ten_has_a_legal_reply():
    rows = read("obstruction_10x10_replies")
    assert [row["first"] for row in rows] == [f"{i},{j}" for i in range(1, 6) for j in range(i, 6)]
    for row in rows:
        position = grundy.obstruction(10, 10).play(row["first"])
        assert row["reply"] in map(str, position.moves())
