import re
from datetime import timedelta

import time_machine
from django.urls import reverse
from django.utils.html import escape

from accounts.models import Player
from games.tasks import close_days
from leaderboards.tasks import update_seasons
from tests.support.playing import PASSWORD, Visitor
from tests.support.social import Group, count_queries, make_league

HOSTILE = """<img src=x>"'&{{7}}%s"""


def test_a_league_is_founded_by_a_form_that_keeps_what_was_typed(dailies, owner):
    refused = owner.submit("/leagues/", name="x" * 41)
    assert refused.status_code == 422
    assert "at most 40 characters" in refused.text
    assert f'value="{"x" * 41}"' in refused.text
    assert "It is only you so far" in owner.client.get(owner.submit("/leagues/", name="Ours").url).text


def test_an_invitation_names_no_member_and_looking_at_it_joins_nobody(league, owner):
    newcomer = Visitor().sign_up("Ada")
    page = newcomer.client.get(league["invite_url"]).text
    assert "The Office" in page
    assert "Søren" not in page
    assert league["id"] not in page
    assert owner.get(f"/leagues/{league['id']}").json() == league
    assert newcomer.submit(league["invite_url"]).url == f"/leagues/{league['id']}/"
    assert newcomer.client.get(league["invite_url"]).url == f"/leagues/{league['id']}/"


def test_a_guest_comes_back_to_the_invitation_after_signing_up(league):
    guest, path = Visitor(), f"/leagues/join/{league['invite']}/"
    assert f"/accounts/signup/?next={path}" in guest.client.get(path).text
    assert guest.submit(path).status_code == 401
    assert (
        guest.submit("/accounts/signup/", username="Ada", password1=PASSWORD, password2=PASSWORD, next=path).url == path
    )


def test_an_old_invitation_says_what_to_do(league, owner):
    owner.post(f"/leagues/{league['id']}/renew")
    response = Visitor().client.get(league["invite_url"])
    assert (response.status_code, "Ask for a new link" in response.text) == (404, True)


def test_what_cannot_be_taken_back_is_asked_about_first(league, owner):
    for action in ("renew", "remove", "hand-over", "leave"):
        page = owner.submit(f"/leagues/{league['id']}/members/", action=action, member="Søren")
        assert 'name="sure"' in page.text
    assert owner.get(f"/leagues/{league['id']}").json() == league


def test_a_leagues_name_stays_text_on_every_page(dailies, owner):
    league = make_league(owner, name=HOSTILE)
    home, newcomer = f"/leagues/{league['id']}/", Visitor().sign_up()
    pages = [owner.client.get(path) for path in ("/leagues/", home, f"{home}members/")]
    pages += [owner.client.get(Group(owner, league=league["id"]).page), owner.submit(f"{home}members/", action="leave")]
    pages += [newcomer.client.get(league["invite_url"]), newcomer.client.get(newcomer.submit(league["invite_url"]).url)]
    for page in pages:
        assert escape(HOSTILE) in page.text
        assert "<img src=x" not in page.text
        assert "&amp;lt;" not in page.text


def test_the_season_is_among_the_members_also_those_who_are_off_the_public_boards(dailies, league, owner, member):
    Player.objects.filter(username="Søren").update(on_public_boards=False, profile_is_public=False)
    for winner in (member, Visitor().sign_up("Stranger")):
        winner.win(dailies["fan"])
    owner.play(owner.start("fan"), "resign")
    with time_machine.travel(dailies["fan"].closes_at + timedelta(seconds=1)):
        close_days()
        update_seasons()
    season = owner.client.get(f"/leagues/{league['id']}/?season=all").text.partition('id="season"')[2]
    assert season.index("Søren") < season.index("Åse")
    assert "Stranger" not in season
    assert "/players/S" not in season


def test_the_pages_queries_do_not_grow_with_the_league(dailies, league, owner):
    home, newcomer = f"/leagues/{league['id']}/", Visitor().sign_up()

    def counts():
        mine = [count_queries(owner, path) for path in ("/leagues/", home, f"{home}members/")]
        return [*mine, count_queries(newcomer, league["invite_url"])]

    few = counts()
    for _ in range(4):
        another = Visitor().sign_up()
        another.post("/leagues/join", {"invite": league["invite"]})
        another.win(dailies["fan"])
        another.start("trefoil")
        Group(another, league=league["id"])
        make_league(owner, another)
    assert counts() == few == [3, 13 + 4 * len(dailies), 5, 6]


def test_a_removed_member_is_told_and_their_old_link_shows_nothing(dailies, league, owner, member):
    owner.post(f"/leagues/{league['id']}/remove", {"player": "Søren"})
    for path in (league["invite_url"], f"/leagues/{league['id']}/"):
        page = member.client.get(path)
        assert (page.status_code, "has removed you" in page.text) == (404, True)
        assert "The Office" not in page.text
        assert "Join as" not in page.text
    owner.post(f"/leagues/{league['id']}/renew")
    assert "removed you from <bdi>The Office" in member.client.get("/leagues/").text
    assert "The Office" not in member.client.get(member.submit("/leagues/removals/dismiss/").url).text


def test_a_member_can_review_and_share_their_own_finished_game_and_nobody_elses(dailies, league, owner, member):
    own, others = (visitor.play(visitor.start("fan"), "resign")["id"] for visitor in (owner, member))
    page = owner.client.get(f"/leagues/{league['id']}/").text
    assert re.findall(r'data-share="(.*?)"', page) == [own]
    assert [reverse("review", args=[attempt]) in page for attempt in (own, others)] == [True, False]
