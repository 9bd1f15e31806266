"""What holds for every game in the catalog."""

import json
import pickle
from itertools import chain, product
from random import Random

import pytest

from games.engine.cards import PACK
from games.engine.catalog import GAMES, practice_deal
from games.engine.deal import Deal
from games.engine.moves import REVEALS, is_card_move, read_log, write_log
from games.engine.parsing import read_deal, read_sight
from games.engine.playthrough import IllegalEntryError, Playthrough, replay, standing_indexes
from tests.games.engine import rulebook
from tests.support.recorded import recorded_game

WALKS, STEPS = 12, 60


def wander(deal, log, random):
    log, game = list(log), replay(deal, log)
    for _step in range(STEPS):
        moves = game.legal_moves()
        if game.over or not (moves or game.standing):
            break
        log.append("undo" if game.standing and (not moves or random.random() < 0.2) else random.choice(moves))
        game = game.extended(log[-1:])
    return deal, log


@pytest.fixture(scope="module", params=GAMES)
def walks(request):
    """Random play on fresh deals, and from along a won game, since chance alone seldom gets far."""
    game, random = request.param, Random(request.param)
    deal, won = recorded_game(game)
    fresh = [wander(practice_deal(game, random.randint(1, 10**8)), [], random) for _walk in range(WALKS)]
    deep = [wander(deal, won[: len(won) * part // WALKS], random) for part in range(1, WALKS + 1)]
    return fresh + deep


@pytest.fixture(scope="module")
def states(walks):
    games = (game for deal, log in walks for game in Playthrough.start(deal).steps(log))
    return list({str(game.position): game for game in games}.values())


def test_every_position_holds_52_distinct_cards(states):
    for game in states:
        unturned = game.deal.stock[len(game.deal.stock) - game.position.stock :]
        assert sorted(chain(*game.position.piles.values(), unturned)) == sorted(PACK)


def test_the_engine_agrees_with_a_second_writing_of_the_rules(walks):
    for deal, log in walks:
        written = deal.to_json()
        history = [rulebook.opening(written)]
        assert Playthrough.start(deal).position.to_json() == history[0]
        for entry, game in zip(log, Playthrough.start(deal).steps(log), strict=True):
            history = history[:-1] if entry == "undo" else [*history, rulebook.after(history[-1], entry, written)]
            assert game.position.to_json() == history[-1]
            assert sorted(game.legal_moves()) == sorted(rulebook.legal_moves(history[-1]))


def test_every_listed_move_applies_and_every_other_is_refused_in_words(states):
    piles = [*states[0].rules.piles, "t99"]
    entries = [f"{source}-{target}" for source, target in product(piles, piles)] + list(REVEALS)
    for game in Random(1).sample(states, 25):
        applied, reasons = [], set()
        for entry in entries:
            try:
                game.extended([entry])
                applied.append(entry)
            except IllegalEntryError as error:
                reasons.add(str(error))
        assert sorted(applied) == sorted(game.legal_moves())
        assert all(" " in reason and "None" not in reason and "%" not in reason for reason in reasons)


def test_undo_restores_the_position_at_once_and_in_a_later_call(states):
    for game in states:
        for move in game.legal_moves()[-3:]:
            moved = game.extended([move])
            if not moved.won:
                for undone in (moved.extended(["undo"]), game.extended([move, "undo"])):
                    assert (undone.position, undone.standing) == (game.position, game.standing)
                    assert undone.score().helps == game.score().helps + (move in REVEALS)


def test_the_moves_that_stand_lead_to_the_same_position_and_are_those_counted(walks):
    for deal, log in walks:
        game = replay(deal, log)
        assert list(game.standing) == [log[index] for index in standing_indexes(deal, log)]
        assert replay(deal, game.standing).position == game.position
        assert game.score().moves == sum(map(is_card_move, game.standing))


def test_a_log_and_a_deal_survive_their_text_forms(walks):
    for deal, log in walks:
        written = json.loads(json.dumps(deal.to_json()))
        assert read_deal(written) == Deal.from_json(written) == pickle.loads(pickle.dumps(deal)) == deal
        assert read_log(write_log(log)) == log
        assert replay(deal, [f" {entry.upper()} " for entry in log]) == replay(deal, log)


def test_a_position_and_how_it_came_about_survive_their_text_form(states):
    for game in states[::10]:
        written = json.loads(json.dumps(game.position.to_json()))
        assert read_sight(written).position == game.position
        assert read_sight({**written, "moves": list(game.standing)}) == game.sight()


def test_going_on_from_a_checkpoint_is_the_same_as_replaying(walks):
    for deal, log in walks:
        half = len(log) // 2
        stored = json.loads(json.dumps(replay(deal, log[:half]).to_checkpoint(), sort_keys=True))
        resumed = Playthrough.from_checkpoint(deal, stored).extended(log[half:])
        assert resumed == replay(deal, log)
        assert resumed.legal_moves() == replay(deal, log).legal_moves()


def test_what_tip_is_shown_holds_only_cards_that_were_seen(states):
    for game in states:
        sight = game.sight()
        assert set(sight.turned) <= set(chain(*sight.position.piles.values()))
        assert len(sight.turned) == len(game.deal.stock) - game.position.stock


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("entry", ["undo", "resign", "turn", "t1-t2"])
def test_nothing_follows_a_win_or_a_resignation(game, entry):
    deal, won = recorded_game(game)
    for log in (won, [*won[:9], "resign"]):
        assert replay(deal, log).legal_moves() == []
        with pytest.raises(IllegalEntryError, match="the game is over") as refusal:
            replay(deal, [*log, entry])
        assert (refusal.value.index, refusal.value.reached) == (len(log), replay(deal, log))


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_keeps_its_cards_out_of_tracebacks(game):
    assert repr(practice_deal(game, 1)) == f"Deal(game='{game}')"
