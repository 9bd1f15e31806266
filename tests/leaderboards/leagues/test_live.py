from contextlib import ExitStack

from kabale.days import today
from kabale.live.watchers import CLOSE_NOT_FOUND
from tests.support.playing import Visitor
from tests.support.social import Group, heard, last_words, open_socket, socket_status


def paths_of(league):
    query = f"?league={league['id']}"
    return [f"/leagues/{league['id']}", f"/leaderboards/fan/{today()}{query}", f"/seasons/all/all{query}"]


def test_members_see_who_is_still_playing_and_then_the_result_and_no_outsider(site, dailies, league, owner, member):
    page_path, board_path, _ = paths_of(league)
    Visitor().sign_up("Stranger").win(dailies["fan"])
    with open_socket(site, owner, page_path) as page, open_socket(site, owner, board_path) as board:
        assert heard(board)["entries"] == []
        member.start("fan")
        heard(board, lambda message: message["playing_names"] == ["Søren"])
        heard(page, lambda message: "Still playing: <bdi>Søren" in message["html"])
        member.win(dailies["fan"])
        shown = heard(board, lambda message: message["entries"])
        html = heard(page, lambda message: 'data-part="player">Søren' in message["html"])["html"]
    assert [(line["rank"], line["player"]) for line in shown["entries"]] == [(1, "Søren")]
    assert "Stranger" not in html


def test_a_removed_members_open_sockets_are_closed_and_hear_no_more(site, dailies, league, owner, member):
    paths = [*paths_of(league), Group(owner, league=league["id"]).path]
    with ExitStack() as endings:
        theirs = [endings.enter_context(open_socket(site, member, path)) for path in paths]
        owners = endings.enter_context(open_socket(site, owner, paths[1]))
        for socket in theirs:
            heard(socket)
        owner.post(f"/leagues/{league['id']}/remove", {"player": "Søren"})
        owner.win(dailies["fan"])
        heard(owners, lambda message: message["entries"])
        for socket in theirs:
            text, code = last_words(socket)
            assert code == CLOSE_NOT_FOUND
            assert "Åse" not in text


def test_the_last_member_to_leave_closes_their_own_socket(site, league, owner, member):
    member.post(f"/leagues/{league['id']}/leave")
    with open_socket(site, owner, f"/leagues/{league['id']}") as socket:
        heard(socket)
        owner.post(f"/leagues/{league['id']}/leave")
        assert last_words(socket)[1] == CLOSE_NOT_FOUND


def test_the_pages_socket_speaks_its_language_and_lists_races_as_they_come_and_go(site, league, owner, member):
    path = f"/leagues/{league['id']}"
    assert [socket_status(site, owner, f"{path}?{query}") for query in ("language=xx", "season=year")] == [404, 404]
    with open_socket(site, owner, f"{path}?language=da&season=month") as socket:
        assert "Viften" in heard(socket)["html"]
        group = Group(member, league=league["id"])
        heard(socket, lambda message: group.id in message["html"])
        member.post(f"{group.path}/leave")
        heard(socket, lambda message: group.id not in message["html"])
