from functools import partial
from itertools import islice

import pytest
from brute_force import brute_value
from hypothesis import given
from hypothesis import strategies as st

import grundy
from grundy import draw

TERMS = ["nim:1", "nim:2,3", "kayles:4", "cram:2x3", "wythoff:1,3", "chomp:2x2", "ruler:1,4"]


@given(st.lists(st.sampled_from(TERMS), max_size=3), st.booleans())
def test_sums_agree_with_the_whole_game_tree(terms, misere):
    position = grundy.parse(" + ".join(terms) or "0")
    solver = grundy.Solver(misere=misere)
    value = brute_value(position, misere)
    winning = {m for m in position.moves() if brute_value(position.play(m), misere) == 0}
    solution = solver.solve(position)
    assert (solution.value, solution.winner) == (value, "first" if value else "second")
    assert sorted(solver.winning_moves(position)) == sorted(winning)
    assert solution.move in (winning or {None})


def test_equal_terms_are_never_searched():
    position = grundy.parse("cram:19x19 + nim:3 + cram:19x19")
    solver = grundy.Solver(timeout=20)
    assert solver.value(position) == 3
    assert str(solver.winning_move(position)) == "2:1-3"


def test_moves_are_lazy():
    position = grundy.nim(10**30, 1)
    assert [str(move) for move in islice(position.moves(), 2)] == ["1-1", "1-2"]
    assert position.play(position.winning_move()) == grundy.nim(1, 1)


def test_a_stopped_search_says_unknown():
    position = grundy.parse("cram:9x9")
    with pytest.raises(grundy.LimitReached, match="time limit"):
        grundy.Solver(timeout=0.05).value(position)
    fields = grundy.Solver(timeout=0.05).solve(position).to_json()
    assert (fields["status"], fields["value"], fields["winner"]) == ("limit", None, None)


def test_the_winner_is_given_where_the_value_is_out_of_reach():
    solution = grundy.Solver(timeout=1).solve(grundy.parse(f"wythoff:{10**18},{10**18}"))
    assert (solution.winner, solution.value, solution.excluded) == ("first", None, (0,))
    assert not solution.position.play(solution.move).is_winning()


@pytest.mark.parametrize(
    "settings",
    [{"threads": 0}, {"threads": 1.5}, {"memory": "lots"}, {"memory": 4}, {"timeout": -1}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(grundy.InputError):
        grundy.Solver(**settings)


def test_text_in_place_of_a_position_points_to_parse():
    solver, verify = grundy.Solver(), partial(grundy.verify, grundy.prove(grundy.nim(1)))
    for function in grundy.Position, solver.solve, solver.genus, grundy.prove, verify, draw.svg:
        with pytest.raises(TypeError, match=r"grundy\.parse"):
            function("nim:1")


@pytest.mark.parametrize("amount", ["1.5GB", "1536 mb", "1.5g", "1536MiB", 3 << 29])
def test_memory_as_people_write_it(amount):
    assert grundy.Solver(memory=amount).memory == 3 << 29


def test_a_move_beside_lost_summands_needs_no_value():
    position = grundy.wythoff(10**18, 3 * 10**18) + grundy.nim(1, 1)
    assert not position.play(position.winning_move()).is_winning()
