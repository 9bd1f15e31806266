"""Unseen cards change nothing that leagues, races, sharing and sockets say."""

import json
import re
from dataclasses import replace
from hashlib import sha256
from uuid import UUID

import pytest

from leaderboards.routing import BoardFeed, SeasonFeed
from leaderboards.scoring import ALL_TIME
from leaderboards.services.boards import PEOPLE, league_audience
from pages.league import LeagueFeed
from races import services
from races.routing import RaceFeed
from tests.support.playing import Visitor, make_daily, vouched_deal
from tests.support.secrecy import CHANCE, HIDING, first_part, rolled_back, with_other_secrets
from tests.support.social import Group, make_league

# A seat's number is a row's id, and PostgreSQL does not roll those back.
SEAT = re.compile(r'(?<="seat": )\d+|(?<=data-seat=")\d+')


def as_text(reply):
    body = sha256(reply.content).hexdigest()[:32] if reply["Content-Type"] == "image/png" else reply.text
    return f"{reply.status_code} {body}"


def broadcast(feed):
    """All that a socket can send."""
    snapshot = feed.snapshot()
    return json.dumps([snapshot.message, *snapshot.personal.values()], default=str)


def company(deal, log, **secrets):
    """Ada resigns a daily and a race that Bo is still playing. This is what either can then be told."""
    game, daily = deal.game, make_daily(deal.game, cards=deal.to_json(), **secrets)
    ada, bo = Visitor().sign_up("Ada"), Visitor().sign_up("Bo")
    league = make_league(ada, bo)
    league_id, group = UUID(league["id"]), Group(ada, bo, game=game, league=league["id"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(services, "find_deal", lambda *_: replace(vouched_deal(game), deal=deal))
        raced, racing = group.begin()
    given_up = [ada.play(attempt, *log, "resign")["id"] for attempt in (ada.start(game), raced)]
    for attempt in (bo.start(game), racing):
        bo.play(attempt, *log)

    links = [ada.get(f"/attempts/{attempt}/share").json()["url"].rstrip("/") for attempt in given_up]
    board, seat = f"{game}/{daily.day}", group.seen_by(ada)["seat"]
    routes = [f"/leagues/{league_id}", f"/leaderboards/{board}?league={league_id}", "/players/Ada", "/me/export"]
    routes += [group.path, f"{group.path}/replays/{seat}"]
    routes += [f"/attempts/{attempt}{part}" for attempt in given_up for part in ("", "/share", "/review")]
    pages = [f"/leagues/{league_id}/", f"/boards/{board}/?league={league_id}", group.page, f"{group.page}table/"]
    pages += [link + ending for link in links for ending in ("/", ".png")]
    addresses = [*(f"/api/v1{route}" for route in routes), *pages]
    texts = [as_text(visitor.client.get(address)) for visitor in (ada, bo) for address in addresses]

    feeds = [RaceFeed(UUID(group.id)), LeagueFeed(league_id, "en", "week")]
    for field in (PEOPLE, league_audience(league_id)):
        feeds += [BoardFeed(game, daily.day, field), SeasonFeed(game, ALL_TIME, field)]
    texts += map(broadcast, feeds)

    assert not any(daily.seed in text or daily.solution in text for text in texts)
    codes = re.compile("|".join([league["invite"], *(link.rpartition("/")[2] for link in links)]))
    return [SEAT.sub("…", CHANCE.sub("…", codes.sub("…", text))) for text in texts]


@pytest.mark.parametrize("game", HIDING)
def test_unseen_cards_change_no_league_race_shared_result_or_socket(db, settings, time_machine, game):
    settings.KABALE_GAMES = [game]
    time_machine.move_to("2026-12-25T12:00:00Z", tick=False)
    deal, log = vouched_deal(game).deal, first_part(game)
    other, secrets = with_other_secrets(deal, log), {"seed": sha256(b"other").hexdigest(), "solution": "t9-t8 t7-t6"}
    first, second = rolled_back(company, deal, log), rolled_back(company, other, log, **secrets)
    assert {text[:3] for text in first} == {"200", "302", "404", "409", '[{"'}
    for one, another in zip(first, second, strict=True):
        assert one == another
