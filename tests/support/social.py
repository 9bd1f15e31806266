"""Leagues and races, set up through the API and heard on their sockets."""

import json
import re
from datetime import timedelta

from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.engine.deal import Deal
from games.models import Attempt
from games.services.dailies import offered_games
from games.solvers.catalog import solver_for
from races import services
from races.models import Race
from tests.support.playing import Visitor, vouched_deal

PATIENCE_SECONDS = 30
A_CARD = re.compile(r'"[A2-9TJQK][CDHS]"')
A_MOVE = re.compile(r"(?<![\w-])(h|[twb]\d\d?)-[tfw]\d\d?\b")


def make_league(owner, *members, name="The Office", every_game=True):
    league = owner.post("/leagues", {"name": name}).json()
    if every_game:
        owner.post(f"/leagues/{league['id']}/games", {"games": offered_games()})
    for member in members:
        assert member.post("/leagues/join", {"invite": league["invite"]}).status_code == 200
    return owner.get(f"/leagues/{league['id']}").json()


def known_race_deals(monkeypatch):
    """Races get the tests' own deal of their game, whose solution is `solution_of(game)`."""
    monkeypatch.setattr(services, "find_deal", lambda game, level, secret: vouched_deal(game))


def solution_of(game):
    return list(vouched_deal(game).solution)


def solve_race(stack, race_id):
    """A win of the deal that a site in other processes has dealt."""
    sql = "SELECT cards FROM games_attempt JOIN races_racer ON attempt_id = games_attempt.id WHERE race_id = %s"
    deal = Deal.from_json(stack.query(sql, race_id)[0][0])
    return list(solver_for(deal.game).prove(deal).moves)


class Group:
    """Visitors in one lobby. The first is its host."""

    def __init__(self, *visitors, game="fan", **more):
        self.visitors = visitors or (Visitor(), Visitor())
        self.host = self.visitors[0]
        response = self.host.post("/races", {"game": game, **more})
        assert response.status_code == 201, response.content
        self.id = response.json()["id"]
        self.path, self.page = f"/races/{self.id}", f"/races/{self.id}/"
        for visitor in self.visitors[1:]:
            assert visitor.post(f"{self.path}/join").status_code == 200

    def seen_by(self, visitor):
        response = visitor.get(self.path)
        assert response.status_code == 200, response.content
        return response.json()

    def lines(self, *keys):
        return [tuple(line[key] for key in keys) for line in self.seen_by(self.host)["players"]]

    def let_pass(self, time):
        """Moves the race into the past, which is the same to it as moving the clock on."""
        Race.objects.filter(pk=self.id).update(starts_at=F("starts_at") - time, closes_at=F("closes_at") - time)
        attempts = Attempt.objects.filter(racer__race=self.id)
        attempts.update(started_at=F("started_at") - time, closes_at=F("closes_at") - time)

    def begin(self):
        """Starts it, skips the countdown, and gives each visitor's attempt."""
        assert self.host.post(f"{self.path}/start").status_code == 200
        self.let_pass(services.COUNTDOWN + timedelta(seconds=1))
        return [visitor.reload({"id": self.seen_by(visitor)["attempt"]}) for visitor in self.visitors]

    def finish(self):
        for visitor, attempt in zip(self.visitors, self.begin(), strict=True):
            visitor.play(attempt, "resign")
        return self


def until_cards_up(game, cards):
    """The start of the solution that puts `cards` more cards up."""
    solution = solution_of(game)
    ups = [index for index, move in enumerate(solution) if "-f" in move]
    return solution[: ups[cards - 1] + 1]


def open_socket(site, visitor, path):
    """Use it in `with`. A refusal raises `InvalidStatus`."""
    cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in visitor.client.cookies.items())
    address = f"{site.replace('http', 'ws', 1)}/ws{path}"
    return connect(address, proxy=None, additional_headers={"Cookie": cookies}, open_timeout=PATIENCE_SECONDS)


def socket_status(site, visitor, path):
    """200 for a socket that opens and speaks, and otherwise the status of its refusal."""
    try:
        with open_socket(site, visitor, path) as socket:
            heard(socket)
    except InvalidStatus as refusal:
        return refusal.response.status_code
    return 200


def heard(socket, wanted=lambda message: True):
    """The next message that is `wanted`."""
    while not wanted(message := json.loads(socket.recv(PATIENCE_SECONDS))):
        pass
    return message


def last_words(socket):
    """All that comes before the server closes the socket, and the code with which it does."""
    texts = []
    try:
        while True:
            texts.append(socket.recv(PATIENCE_SECONDS))
    except ConnectionClosed as closing:
        return "".join(texts), closing.rcvd.code


def carry_into(page, site, visitor):
    """Makes a Chromium page that visitor."""
    cookies = visitor.client.cookies.values()
    page.context.add_cookies([{"name": each.key, "value": each.value, "url": site} for each in cookies if each.value])
    return page


def count_queries(visitor, path):
    with CaptureQueriesContext(connection) as queries:
        assert visitor.client.get(path).status_code == 200
    return len(queries)
