"""python -m benchmarks.puzzles rates simulated players, and plays out the margins of Calculation's puzzles."""

from itertools import combinations
from random import Random
from statistics import fmean

from learning import ratings
from learning.judging.calculation import orders_of, tip_wins
from learning.judging.verdicts import choices_in, margin_of
from learning.mining import Find, starters
from learning.ratings import Rating

STRENGTHS = tuple(range(800, 2001, 200))
PLAYERS_OF_EACH, PUZZLES, ANSWERS = 10, 500, 100
FIRST_GUESS_ERROR = 200  # the deviation of a new puzzle's rating from how hard it really is
ORDERS = 100


def simulate(answers: int, seed: int = 0) -> tuple[list[tuple[int, float]], float]:
    """Each player's strength and final rating, and the share of right answers. They take turns, as on a site."""
    chance = Random(seed)
    hardness = [chance.uniform(700, 2000) for _puzzle in range(PUZZLES)]
    puzzles = [Rating(chance.gauss(true, FIRST_GUESS_ERROR), FIRST_GUESS_ERROR) for true in hardness]
    strengths = STRENGTHS * PLAYERS_OF_EACH
    players, unseen, solved = [ratings.NEWCOMER] * len(strengths), [set(range(PUZZLES)) for _player in strengths], []
    for _round in range(answers):
        for player, strength in enumerate(strengths):
            wanted = ratings.suited_to(players[player])
            _distance, puzzle = min((abs(puzzles[it].value - wanted), it) for it in unseen[player])
            unseen[player].remove(puzzle)
            solved.append(right := chance.random() < 1 / (1 + 10 ** ((hardness[puzzle] - strength) / 400)))
            players[player], puzzles[puzzle] = ratings.after_answer(players[player], puzzles[puzzle], right=right)
    return [(strength, rating.value) for strength, rating in zip(strengths, players, strict=True)], fmean(solved)


def share_in_order(players: list[tuple[int, float]]) -> float:
    """Of the pairs whose strengths differ."""
    return fmean(weak[1] < strong[1] for weak, strong in combinations(sorted(players), 2) if weak[0] < strong[0])


def margin_played_out(find: Find) -> float:
    """On orders of the stock that mining never saw."""
    position, orders = find.position, list(orders_of(find.position, ORDERS, seed=1))
    moves = [choice[0] for choice in choices_in(position)]
    return margin_of({move: fmean(tip_wins(position, move, stock) for stock in orders) for move in moves}, find.right)


def main() -> None:
    for answers in (10, 30, ANSWERS):
        players, solved = simulate(answers)
        print(f"after {answers} answers: {share_in_order(players):.1%} of pairs in order, {solved:.0%} solved")
    for strength in STRENGTHS:
        print(f"strength {strength}: mean rating {fmean(value for true, value in players if true == strength):.0f}")
    margins = sorted(map(margin_played_out, starters("calculation")))
    print(f"Calculation's margins, played out: {' '.join(f'{margin:.0%}' for margin in margins)}")


if __name__ == "__main__":
    main()
