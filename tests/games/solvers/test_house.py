from dataclasses import replace

import pytest

from games.engine.catalog import GAMES, practice_deal
from games.engine.moves import TURN
from games.engine.playthrough import replay
from games.solvers.answers import Level
from games.solvers.house import Role, house_games
from games.solvers.practice import practice_numbers


@pytest.mark.parametrize("game", GAMES)
def test_each_house_player_plays_a_legal_game_to_its_end_and_tip_wins(game):
    deal = practice_deal(game, practice_numbers(game, Level.MEDIUM)[0])
    games = house_games(deal)
    assert [played.role for played in games] == list(Role)
    assert all((end := replay(deal, played.log)).over and end.score() == played.score for played in games)
    assert games[0].score.cards_up == 52
    assert games == house_games(deal)


def test_no_house_player_is_swayed_by_a_card_that_it_has_not_turned():
    deal = practice_deal("calculation", 1)
    other = replace(deal, stock=deal.stock[:20] + deal.stock[:19:-1])

    def until_the_stocks_differ(log):
        return log[: [*(at for at, move in enumerate(log) if move == TURN), *[len(log)] * 21][20]]

    for one, another in zip(house_games(deal), house_games(other), strict=True):
        assert until_the_stocks_differ(one.log) == until_the_stocks_differ(another.log)
