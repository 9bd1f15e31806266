from tests.access.entry import ONWARD, SIGN_IN, get, post


def staff_get(outcome):
    return SIGN_IN, SIGN_IN, SIGN_IN, outcome


STAFF = staff_get(200)

ENTRIES = [
    get("/admin/", STAFF),
    get("/admin/login/", (SIGN_IN, 403, 403, ONWARD)),
    post("/admin/logout/", (ONWARD, ONWARD, ONWARD, 200)),
    get("/admin/password_change/", staff_get(ONWARD)),
    get("/admin/password_change/done/", STAFF),
    get("/admin/autocomplete/", staff_get(403)),
    get("/admin/jsi18n/", STAFF),
    get("/admin/r/{players}/{owner}/", staff_get(404)),
    get("/admin/unknown/", staff_get(404)),
    get("/admin/accounts/", STAFF),
    get("/admin/accounts/player/", STAFF),
    get("/admin/accounts/player/add/", staff_get(403)),
    get("/admin/accounts/player/{owner}/", staff_get(ONWARD)),
    get("/admin/accounts/player/{owner}/change/", STAFF),
    post("/admin/accounts/player/{owner}/change/", staff_get(ONWARD), is_active="on", is_staff="on"),
    get("/admin/accounts/player/{owner}/history/", STAFF),
    post("/admin/accounts/player/{owner}/delete/", staff_get(403), post="yes"),
    get("/admin/leaderboards/competitor/", STAFF),
    post(
        "/admin/leaderboards/competitor/", staff_get(ONWARD), action="bar", _selected_action="{owner}", confirmed="yes"
    ),
    get("/admin/leaderboards/day/", STAFF),
    get("/admin/leaderboards/day/excuse/", STAFF),
    post("/admin/leaderboards/day/excuse/", staff_get(ONWARD), first="2026-12-24"),
    get("/admin/leaderboards/decision/", STAFF),
    get("/admin/leaderboards/fastwin/", STAFF),
    get("/admin/leaderboards/result/", STAFF),
]
