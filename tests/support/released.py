"""A script with a stopped clock, which runs in the released code as well as in today's.

Its arguments are a file of notes, and steps. `fill` makes a site with the release's own test helpers, and notes what
its visitors hold and where they look. `look` prints what they see there.
"""

import json
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.test import Client

NOW = datetime(2026, 3, 12, 11, tzinfo=UTC)


def fill(notes):
    from accounts.services.tokens import issue_token
    from tests.support.boards import close
    from tests.support.playing import Visitor, make_daily
    from tests.support.social import Group, make_league, running, solution_of, vouched_deal

    settings.KABALE_THINK_APART = False
    running.find_deal = lambda game, level, secret: vouched_deal(game)
    call_command("migrate", verbosity=0)
    with time_machine.travel(NOW - timedelta(days=2)) as clock:
        ada, bo, guest = Visitor().sign_up("Ada"), Visitor().sign_up("Bø"), Visitor()
        league = make_league(ada, bo)
        closed = make_daily("fan")
        won, left_open = ada.win(closed), bo.play(bo.start("fan"), *solution_of("fan")[:5])
        close(clock, closed)

        clock.move_to(NOW - timedelta(minutes=10))
        today = make_daily("fan")
        bo.win(today)
        unfinished = guest.play(guest.start("fan"), *solution_of("fan")[:3], "undo")
        race = Group(ada, bo)
        first, second = race.begin()
        ada.play(first, *solution_of("fan"))
        bo.play(second, "resign")
        token = issue_token(ada.player, "script")

    def cookies(visitor):
        return {"cookies": {name: each.value for name, each in visitor.client.cookies.items()}}

    visits = {
        "by cookie": (cookies(ada), "/me"),
        "by token": ({"headers": {"Authorization": f"Bearer {token}"}}, "/me"),
        "won": (cookies(ada), f"/attempts/{won['id']}"),
        "left open": (cookies(bo), f"/attempts/{left_open['id']}"),
        "guest's game": (cookies(guest), f"/attempts/{unfinished['id']}"),
        "closed board": ({}, f"/leaderboards/fan/{closed.day}"),
        "open board": ({}, f"/leaderboards/fan/{today.day}"),
        "season": ({}, "/seasons/all/all"),
        "league": (cookies(ada), f"/leagues/{league['id']}"),
        "league's season": (cookies(ada), f"/seasons/all/all?league={league['id']}"),
        "race": (cookies(bo), race.path),
    }
    notes.write_text(json.dumps(visits))


@time_machine.travel(NOW, tick=False)
def look(notes):
    seen, browsers = {}, {}
    for name, (held, path) in json.loads(notes.read_text()).items():
        # A visitor keeps one browser, since a site with a new secret key answers an old session with a new cookie.
        if (visitor := str(held)) not in browsers:
            browsers[visitor] = Client(headers=held.get("headers"))
            browsers[visitor].cookies.load(held.get("cookies", {}))
        reply = browsers[visitor].get(f"/api/v1{path}")
        assert reply.status_code == 200, (name, reply.content)
        seen[name] = reply.json()
    print(json.dumps(seen))


if __name__ == "__main__":
    django.setup()
    for step in sys.argv[2:]:
        {"fill": fill, "look": look}[step](Path(sys.argv[1]))
