"""Tournaments set up through the API, with the clock moved on and the worker's tasks run by hand."""

from datetime import datetime, timedelta

from django.utils import timezone

from races.tournaments import running
from tests.support.social import solution_of
from tests.support.stack import wait_until


def plan_for(**changes):
    starts_at = (timezone.now() + timedelta(minutes=5)).isoformat()
    return {"name": "Friday Cup", "games": ["fan", "fan"], "starts_at": starts_at, "minutes": 5} | changes


def work():
    running.stock()
    running.keep_time()


class Cup:
    """`planner` plans it, and `entrants` join."""

    def __init__(self, planner, *entrants, **changes):
        response = planner.post("/tournaments", plan_for(**changes))
        assert response.status_code == 201, response.content
        self.planner, self.id = planner, response.json()["id"]
        self.path, self.page = f"/tournaments/{self.id}", f"/tournaments/{self.id}/"
        for entrant in entrants:
            assert entrant.post(f"{self.path}/join").status_code == 200

    def seen_by(self, visitor=None):
        response = (visitor or self.planner).get(self.path)
        assert response.status_code == 200, response.content
        return response.json()

    def table(self):
        return [(line["rank"], line["player"], line["points"]) for line in self.seen_by()["players"]]

    def deal(self, clock):
        """Goes on to the next round's countdown."""
        clock.move_to(datetime.fromisoformat(self.seen_by()["next_round_at"]) - timedelta(seconds=8))
        work()

    def begin(self, clock, seconds=60):
        """Goes on to `seconds` into the next round."""
        self.deal(clock)
        clock.shift(timedelta(seconds=8 + seconds))

    def play(self, visitor, *moves):
        return visitor.play(visitor.reload({"id": self.seen_by(visitor)["attempt"]}), *moves)

    def win(self, visitor):
        return self.play(visitor, *solution_of("fan"))


def hurry(stack, tournament_id):
    """Cuts short the wait for the next round, on a site in other processes."""
    sql = "UPDATE races_tournament SET next_round_at = now(), starts_at = least(starts_at, now())"
    wait_until(
        lambda: stack.query(f"{sql} WHERE id = %s AND next_round_at IS NOT NULL RETURNING id", tournament_id), "a pause"
    )


def let_think(stack, race_id, minutes=1):
    """Moves a round's start back, so that a test's quick win is not set aside."""
    earlier = f"interval '{minutes:d} minutes'"
    stack.query(f"UPDATE races_race SET starts_at = starts_at - {earlier} WHERE id = %s", race_id)
    seats = "SELECT attempt_id FROM races_racer WHERE race_id = %s"
    stack.query(f"UPDATE games_attempt SET started_at = started_at - {earlier} WHERE id IN ({seats})", race_id)
