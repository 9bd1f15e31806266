import json
import re
from uuid import uuid4

import pytest

from games.engine.catalog import GAMES
from games.engine.playthrough import positions_of
from games.review.views import Track
from tests.support.playing import Visitor, vouched_deal

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_a_tracks_changes_add_up_to_the_engines_positions(game):
    vouched = vouched_deal(game)
    log = [*vouched.solution[:-1], "undo", "undo"]
    frames = json.loads(json.dumps(Track("", vouched.deal, [*log, "resign"]).frames()))
    shown = [frames["opening"]]
    for change in frames["changes"]:
        shown.append(shown[-1] | change | {"piles": shown[-1]["piles"] | change["piles"]})
    assert shown == [position.to_json() for position in positions_of(vouched.deal, log)]
    assert frames["entries"] == log


def test_the_page_holds_no_card_that_the_game_did_not_show(dailies):
    visitor = Visitor()
    attempt = visitor.play(visitor.start("calculation"), "turn", "h-w1", "turn", "resign")
    html = visitor.client.get(f"/review/{attempt['id']}/").text
    stock = dailies["calculation"].deal.stock
    assert set(re.findall(r'"([2-9TJQKA][CDHS])"', html)) & set(stock) == set(stock[:2])


def test_only_its_player_sees_a_review_and_only_after_the_end(dailies):
    visitor = Visitor()
    attempt = visitor.start("fan")
    address = f"/review/{attempt['id']}/"
    early = visitor.client.get(address)
    assert early.status_code == 409
    assert "once it is over" in early.text
    visitor.play(attempt, "resign")
    assert "no-store" in visitor.client.get(address)["Cache-Control"]
    assert Visitor().sign_up().client.get(address).status_code == 404
    assert Visitor().client.get(address).status_code == 404
    assert visitor.client.get(f"/review/{uuid4()}/").status_code == 404


def test_the_page_costs_two_queries(dailies, django_assert_num_queries):
    visitor = Visitor()
    attempt = visitor.win(dailies["fan"])
    with django_assert_num_queries(2):
        assert visitor.client.get(f"/review/{attempt['id']}/").status_code == 200
