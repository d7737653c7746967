"""Moves, winning moves and whole games."""

import pickle
from itertools import islice
from random import Random

import pytest
from sharti.boards import (
    board_of,
    cell_xor,
    cells_of,
    moves_of,
    rectangles_of_each_shape,
    union_of,
)

import grundy
from grundy.games.sharti.board import Square
from grundy.games.sharti.masks import mask_of_union, rectangle_mask, value_of_mask
from grundy.games.sharti.winning import moves_to


def random_legal_move(board, random, near):
    """A move whose corner is in one of the rectangles `near`."""
    while True:
        top, left, bottom, right = random.choice(near)
        row, column = random.randint(top, bottom), random.randint(left, right)
        move = Square(row, column, random.randint(1, min(board.start.k, row, column)))
        if board.is_legal(move):
            return move


@pytest.mark.parametrize(("n", "k"), [(4, 9), (7, 3), (9, 8), (10, 5)])
def test_every_move_to_every_value_against_the_cells(n, k, either_path):
    random = Random(n)
    for rectangles in rectangles_of_each_shape(n, 3):
        board, white = board_of(n, k, rectangles), union_of(rectangles)
        for _ in range(3):
            options = dict(moves_of(white, k))
            values = {move: cell_xor(left, k) for move, left in options.items()}
            assert sorted(board.white_cells()) == sorted(white)
            assert sorted(board.moves()) == sorted(options)
            for value in {*values.values(), board.value(), 0, 2 * k, 64}:
                wanted = [move for move in values if values[move] == value]
                assert sorted(moves_to(board, value)) == sorted(wanted)
            if options:
                move = random.choice(sorted(options))
                board, white = board.play(Square(*move)), options[move]


def test_legality_against_the_cells(either_path):
    board = board_of(6, 3, [(2, 2, 5, 6), (1, 1, 3, 3)]).play(Square(4, 4, 3))
    legal = set(board.moves())
    for move in (Square(r, c, side) for r in range(8) for c in range(8) for side in range(5)):
        assert board.is_legal(move) == (move in legal)


@pytest.mark.parametrize("n", [1000, 10**9, 10**18])
def test_the_winning_move_leaves_value_0(n, either_path):
    """Checked with no help from the board: by the Python sweep, and by a count of squares."""
    random = Random(n)
    for rectangles in rectangles_of_each_shape(n, 40):
        k = random.choice([n, random.randint(1, n), random.randint(1, 99)])
        board, mask, squares = board_of(n, k, rectangles), mask_of_union(rectangles, k), []
        for turn in range(12):
            move = next(moves_to(board, 0), None)
            assert (move is None) == (mask == 0)
            wins, move = move is not None, move or random_legal_move(board, random, rectangles)
            corner = move.row, move.column
            began_white = any(holds(rectangle, corner) for rectangle in rectangles)
            assert (began_white + sum(holds(square, corner) for square in squares)) % 2, turn
            assert 1 <= move.side <= min(k, *corner)
            squares.append(move.rectangle)
            mask ^= rectangle_mask(move.rectangle) % (1 << k.bit_length())
            board = board.play(move)
            assert board.value() == value_of_mask(mask)
            assert (mask == 0) == wins


def holds(rectangle, cell):
    top, left, bottom, right = rectangle
    return top <= cell[0] <= bottom and left <= cell[1] <= right


def test_further_winning_moves_come_lazily_on_a_huge_board():
    position = grundy.sharti(10**9, 1000, rectangles_of_each_shape(10**9, 30)[1])
    moves = list(islice(position.winning_moves(), 50))
    assert len(set(moves)) == 50
    assert all(position.play(move).value() == 0 for move in moves)


@pytest.mark.parametrize("k", [1, 2, 7, 10**9])
def test_a_whole_game_at_a_billion(k, either_path):
    """The loser never inverts more than a cell, or the game could last for 10^18 turns."""
    n, random = 10**9, Random(k)
    rectangles = [(n - 5, n - 6, n, n - 2), (n - 3, n - 4, n - 1, n), (5, n - 1, 6, n)]
    position, white = grundy.sharti(n, k, rectangles), union_of(rectangles)
    winner, turns = 0 if position.is_winning() else 1, 0
    while white:
        if turns % 2 == winner:
            move = position.winning_move()
        else:
            assert position.winning_move() is None
            move = position.parse_move("{},{},1".format(*random.choice(sorted(white))))
        assert move.action[:2] in white
        position, white = position.play(move), white ^ cells_of(move.action.rectangle)
        assert position.value() == cell_xor(white, k)
        turns += 1
        if turns == 3000:
            pytest.fail("the game does not end")
    assert list(position.moves()) == []
    assert turns % 2 != winner


def test_a_whole_game_with_huge_squares():
    side = 2**29
    position = grundy.sharti(10**9, 10**9, [(1, 1, side, side)])
    move = position.winning_move()
    assert str(move) == f"{side},{side},{side}"
    assert list(position.play(move).moves()) == []


def test_a_long_game_among_many_rectangles():
    n, random = 10**9, Random(1)
    rectangles = rectangles_of_each_shape(n, 3000)[0]
    position = grundy.sharti(n, n, rectangles)
    for _ in range(60):
        position = position.play(position.winning_move())
        assert not position.is_winning()
        move = random_legal_move(position.terms[0][1], random, rectangles)
        position = position.play(position.move_in(0, move))
    for copy in grundy.parse(str(position)), pickle.loads(pickle.dumps(position)):
        assert copy == position and copy.value() == position.value() != 0


def test_a_sum_is_won_by_a_move_in_a_huge_board():
    position = grundy.parse("sharti(1000000000,1000000000):7,9,999999999,888888888 + nim:12345")
    move = position.winning_move()
    assert move.summand == 1 and position.play(move).value() == 0


def test_a_time_limit_stops_the_sweep():
    position = grundy.sharti(10**9, 10**9, rectangles_of_each_shape(10**9, 100)[1])
    with pytest.raises(grundy.LimitReached):
        grundy.Solver(timeout=0).value(position)
    assert position.value() > 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sharti:1,1,1,1", "takes n and k"),
        ("sharti(0,1):", "n must be at least 1"),
        ("sharti(5,0):", "k must be at least 1"),
        (f"sharti({10**18 + 1},1):", "n must be at most"),
        ("sharti(5,2):1,1,3", "rectangle 1 must be four numbers"),
        ("sharti(5,2):1,1,1,1;1,1,3,6", "rectangle 2 is off the board"),
        ("sharti(5,2):3,1,2,1", "corners swapped"),
        ("sharti(5,2):1,1,3,3 after 4,4,1", "not a legal move"),
        ("sharti(5,2):1,1,3,3 after 3,3,3", "not a legal move"),
        ("sharti(5,2):1,1,3,3 after 1,3,2", "not a legal move"),
        (f"sharti(5,2):1,1,3,3 after {10**30},3,1", "not a legal move"),
        ("sharti(5,2):1,1,3,3 after 3,3", "row,column,side"),
    ],
)
def test_bad_notation(text, message):
    with pytest.raises(grundy.InputError, match=message):
        grundy.parse(text)


@pytest.mark.parametrize("rectangles", [[(1, 1, 2.5, 3)], [1, 1, 2, 2], ["1122"], [(0, 1, 1, 1)]])
def test_bad_rectangles_in_python(rectangles):
    with pytest.raises(grundy.InputError, match="rectangle 1"):
        grundy.sharti(5, 2, rectangles)


def test_the_contests_n_m_k_are_not_the_arguments():
    with pytest.raises(grundy.InputError, match="n, k and a list of rectangles"):
        grundy.sharti(5, 2, 1)
