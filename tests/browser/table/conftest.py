import pytest

from games.models import Attempt
from tests.support.browser import hand_over
from tests.support.playing import Visitor
from tests.support.table import Table


class Seat(Table):
    """A table with an attempt on it, and a look at what the server holds."""

    def stored(self):
        self.settled()
        return Attempt.objects.get(pk=self.attempt["id"])

    def assert_in_step(self):
        assert self.settled().piles() == self.stored().playthrough.position.to_json()["piles"]

    def heard(self):
        return self.page.locator("#announcer p").last


@pytest.fixture
def sit(new_page):
    """Opens a guest's attempt after `log`: today's daily, or else a `deal` of their own."""

    def sit_down(game="fan", deal=None, log=(), by="mouse", language="en", **options):
        guest = Visitor()
        attempt = guest.start(deal["game"], "custom", deal=deal) if deal else guest.start(game)
        page = new_page(**{"has_touch": by == "touch", "reduced_motion": "reduce", **options})
        seat = Seat(hand_over(guest, page), by)
        seat.guest, seat.attempt = guest, guest.play(attempt, *log)
        page.goto(f"/{language}/{attempt['game']}/?attempt={attempt['id']}")
        return seat.playing()

    return sit_down
