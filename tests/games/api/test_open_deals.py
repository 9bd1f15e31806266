"""The site solves no deal that others are playing for a rank."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.engine.cards import card_of
from games.engine.catalog import GAMES, practice_deal
from games.engine.likeness import imitates
from games.services.starting import start_race
from tests.support.boards import account
from tests.support.playing import Visitor, make_daily, refusal, vouched_deal

LAID_OUT = [game for game, rules in GAMES.items() if "fans" in rules.deal_parts]


def disguised(deal, random, swaps=4):
    suits = [0, 1, 2, 3] if deal.game == "grandfathers-clock" else random.sample(range(4), 4)
    fans = [[card_of(card.rank, suits[card.suit]) for card in fan] for fan in deal.fans]
    for _swap in range(swaps):
        one, other = random.sample(fans, 2)
        here, there = random.randrange(len(one)), random.randrange(len(other))
        one[here], other[there] = other[there], one[here]
    random.shuffle(fans)
    bouquet = tuple(card_of(card.rank, suits[card.suit]) for card in deal.bouquet)
    return replace(deal, fans=tuple(map(tuple, fans)), bouquet=bouquet, redeals=())


def bring(deal):
    return Visitor().post("/attempts", {"game": deal.game, "mode": "custom", "deal": deal.to_json()})


@pytest.mark.parametrize("game", LAID_OUT)
def test_a_disguise_is_seen_through_and_another_shuffle_is_not_mistaken_for_one(game):
    random = Random(game)
    deals = [practice_deal(game, number) for number in range(1, 101)]
    assert all(imitates(disguised(deal, random), deal) for deal in deals)
    assert not any(imitates(one, other) for one in deals[:20] for other in deals[20:])


@pytest.mark.parametrize("game", LAID_OUT)
def test_an_open_daily_is_refused_until_it_closes(db, time_machine, game):
    daily = make_daily(game)
    assert refusal(bring(disguised(daily.deal, Random(1)))) == (409, "open_deal")
    time_machine.move_to(daily.ends_at + timedelta(minutes=30))
    assert refusal(bring(daily.deal)) == (409, "open_deal")
    time_machine.move_to(daily.closes_at + timedelta(seconds=1))
    assert bring(daily.deal).status_code == 201


def test_it_is_refused_as_another_game_too_and_the_page_keeps_the_text(db):
    daily = make_daily("la-belle-lucie")
    assert refusal(bring(replace(daily.deal, game="fan", redeals=()))) == (409, "open_deal")
    text = "\n".join(" ".join(fan) for fan in daily.deal.fans)
    page = Visitor().submit("/en/own-deal/", game="fan", text=text)
    assert "for a rank right now" in page.text
    assert text in page.text


@pytest.mark.parametrize("place", [0, 1])
def test_it_is_refused_as_the_redeal_of_another_layout(db, place):
    daily, other = make_daily("la-belle-lucie"), practice_deal("la-belle-lucie", 1)
    redeals = list(other.redeals)
    redeals[place] = sum(disguised(daily.deal, Random(1)).fans, ())
    assert bring(other).status_code == 201
    assert refusal(bring(replace(other, redeals=tuple(redeals)))) == (409, "open_deal")


def test_a_refusal_tells_nothing_hidden(db):
    today = make_daily("calculation")
    tomorrow = make_daily("fan", today.day + timedelta(days=1))
    same_redeals = replace(practice_deal("trefoil", 1), redeals=make_daily("trefoil").deal.redeals)
    assert [bring(deal).status_code for deal in (today.deal, tomorrow.deal, same_redeals)] == [201] * 3


def test_a_races_deal_is_refused_while_it_runs(db, time_machine):
    deal, starts = vouched_deal("fan", 1).deal, timezone.now() + timedelta(seconds=5)
    start_race(account(), deal, starts, starts + timedelta(minutes=15))
    answers = []
    for minutes in (-0.05, 1, 16):
        time_machine.move_to(starts + timedelta(minutes=minutes))
        answers.append(bring(deal).status_code)
    assert answers == [201, 409, 201]
