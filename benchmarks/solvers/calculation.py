"""Calculation: Tip on fresh deals and from a player's mid-game, the review's chances, the grades and `solve`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from time import process_time

from benchmarks.solvers.calculation_games import forget, own_opening
from benchmarks.solvers.calibration import calibration_row
from benchmarks.solvers.figures import mean, percentile, share, tail
from benchmarks.solvers.referee import MOST_SECONDS, Refereed, cost_rows, referee, win_row
from benchmarks.solvers.rows import Options, Row
from games.engine.catalog import practice_deal
from games.engine.deal import Deal
from games.engine.playthrough import Playthrough, replay
from games.engine.sight import Sight
from games.solvers.answers import Level
from games.solvers.calculation.advice import advise, outlook_after, trail_of
from games.solvers.calculation.review import chance_of
from games.solvers.calculation.simple_player import wins
from games.solvers.calculation.solver import SOLVER
from games.solvers.practice import practice_numbers

GAME, NAME = "calculation", "Calculation"
EDGES = (0.1, 0.3, 0.5, 0.7, 0.9)
HIGH_EDGES = (0.9, 0.97, 0.99)
MOST_MOVES_BEFORE_FORECAST = 80
COLD_EVERY = 5  # one game in so many also has a Tip asked with nothing cached


@dataclass(frozen=True, slots=True)
class FromTheStart:
    game: Refereed
    chance: float | None  # what a review states at a random move, if the game got that far
    cold_seconds: float | None


@dataclass(frozen=True, slots=True)
class TakenOver:
    game: Refereed
    chance: float  # what a review states for the table that the player left
    lost: bool  # already, for certain


def fresh(options: Options) -> Iterator[Row]:
    played = options.map(_from_the_start, options.fresh_deals(GAME, 5_000))
    games = [each.game for each in played]
    yield win_row(NAME, games, 0.98)
    yield from cost_rows(NAME, games)
    yield _cost_row("with nothing cached", [each.cold_seconds for each in played if each.cold_seconds is not None])
    forecasts = [(each.chance, each.game.won) for each in played if each.chance is not None]
    yield calibration_row(f"{NAME}, in Tip's own games", forecasts, HIGH_EDGES)


def mid_game(options: Options) -> Iterator[Row]:
    played = options.map(_taken_over, options.fresh_deals(GAME, 1_200))
    alive = [each for each in played if not each.lost]
    yield Row(
        f"Tip, {NAME}, taking over from the simple player",
        "",
        f"wins {share(sum(each.game.won for each in played), len(played))}; "
        f"{1 - len(alive) / len(played):.1%} were proved lost already",
    )
    yield from cost_rows(f"{NAME}, taking over", [each.game for each in played])
    yield calibration_row(f"{NAME}, at the take-over", [(each.chance, each.game.won) for each in alive], EDGES)


def bare(options: Options) -> Iterator[Row]:
    played = options.map(_without_moves, options.fresh_deals(GAME, 250))
    yield Row(f"Tip, {NAME}, shown only the table", "", f"wins {share(sum(won for won, _ in played), len(played))}")
    yield _cost_row("shown only the table", [each for _won, seconds in played for each in seconds])


def grades(options: Options) -> Iterator[Row]:
    """Deals are picked for their wins, so they are played again with other whims."""
    whim, games = Random(options.seed).random, 10
    groups = {"any shuffle": list(options.fresh_deals(GAME, 1_000))}
    for level in Level:
        groups[level] = [practice_deal(GAME, number) for number in practice_numbers(GAME, level)[: options.count(300)]]
    stocks = {name: [[card.rank for card in deal.stock] for deal in deals] for name, deals in groups.items()}
    shares = (f"{name} {fmean(wins(stock, whim) for stock in found * games):.1%}" for name, found in stocks.items())
    yield Row(f"the simple player's wins, {NAME}", "", ", ".join(shares))


def stock_known(options: Options) -> Iterator[Row]:
    solved = options.map(_solved, options.fresh_deals(GAME, 300))
    verdicts = [winnable for winnable, _seconds in solved]
    yield Row(
        f"deciding {NAME}, stock known",
        "",
        f"{verdicts.count(True):,} won, {verdicts.count(False)} lost, {verdicts.count(None)} undecided; "
        f"{mean([seconds for _winnable, seconds in solved])}",
    )


def _cost_row(case: str, seconds: list[float]) -> Row:
    goal = f"99th percentile under {1000 * MOST_SECONDS:.0f} ms"
    return Row(f"a Tip's cost, {NAME}, {case}", goal, tail(seconds), percentile(seconds, 0.99) < MOST_SECONDS)


def _from_the_start(deal: Deal) -> FromTheStart:
    game, picks, stated = referee(deal), Random(str(deal.to_json())), None
    if (at := picks.randrange(MOST_MOVES_BEFORE_FORECAST)) < len(game.moves):
        stated = chance_of(advise(outlook_after(trail_of(replay(deal, game.moves[:at]).sight()))))
    cold = None if picks.randrange(COLD_EVERY) else _cold_seconds(deal, game, picks.randrange(len(game.moves)))
    return FromTheStart(replace(game, moves=()), stated, cold)


def _cold_seconds(deal: Deal, game: Refereed, at: int) -> float:
    sight = replay(deal, game.moves[:at]).sight()
    forget()
    started = process_time()
    if SOLVER.tip(sight).move != game.moves[at]:
        raise RuntimeError("the cache changed a Tip")
    return process_time() - started


def _taken_over(deal: Deal) -> TakenOver:
    moves, outlook = own_opening(deal)
    return TakenOver(replace(referee(deal, moves), moves=()), chance_of(advise(outlook)), outlook.lost)


def _without_moves(deal: Deal) -> tuple[bool, list[float]]:
    game, seconds = Playthrough.start(deal), []
    while True:
        started = process_time()
        tip = SOLVER.tip(Sight(game.position))
        seconds.append(process_time() - started)
        if tip.lost or tip.move is None:
            return game.won, seconds
        game = game.extended([tip.move])


def _solved(deal: Deal) -> tuple[bool | None, float]:
    started = process_time()
    verdict = SOLVER.solve(deal, out_of_time=lambda: process_time() > started + 10)
    seconds = process_time() - started
    if verdict.winnable and not replay(deal, verdict.moves).won:
        raise RuntimeError("a solution does not win")
    return verdict.winnable, seconds
