"""Leagues and races, set up through the API."""

from datetime import timedelta

from django.db.models import F

from games.models import Attempt
from leaderboards.races.models import Race
from leaderboards.races.services import running
from tests.support.playing import Visitor, vouched_deal


def make_league(owner, *members, name="The Office"):
    league = owner.post("/leagues", {"name": name}).json()
    for member in members:
        assert member.post("/leagues/join", {"invite": league["invite"]}).status_code == 200
    return owner.get(f"/leagues/{league['id']}").json()


def known_race_deals(monkeypatch):
    """Races get the tests' own deal of their game, whose solution is `solution_of(game)`."""
    monkeypatch.setattr(running, "find_deal", lambda game, level, secret: vouched_deal(game))


def solution_of(game):
    return list(vouched_deal(game).solution)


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
        self.let_pass(running.COUNTDOWN + timedelta(seconds=1))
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
