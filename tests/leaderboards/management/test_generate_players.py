from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from leaderboards.services.rebuilding import rebuild
from tests.support.boards import board_of, points
from tests.support.playing import PASSWORD, Visitor


def generate(**options):
    call_command("generate_players", stdout=StringIO(), **options)


def test_it_fills_boards_and_seasons_with_legal_games_of_plainly_named_players(daily):
    generate(players=40, days=1, password=PASSWORD)
    assert all(name.startswith("Generated ") for name in Player.objects.values_list("username", flat=True))
    assert board_of(daily)["total"] > 5
    assert len(points()) > 5
    assert list(rebuild()) == []
    assert Visitor().sign_in("Generated 001").get("/me").json()["player"] == "Generated 001"


def test_running_it_again_adds_no_player_and_nobody_can_sign_in_without_a_password(daily):
    generate(players=5, days=0)
    generate(players=5, days=0)
    assert [player.has_usable_password() for player in Player.objects.all()] == [False] * 5


def test_it_refuses_a_production_site(daily, settings):
    settings.PRODUCTION = True
    with pytest.raises(CommandError, match="production"):
        generate()
    assert not Player.objects.exists()


def test_it_names_its_limits(daily):
    with pytest.raises(CommandError, match="from 1 to 100,000 players"):
        generate(players=0)
