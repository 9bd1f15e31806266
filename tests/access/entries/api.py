from tests.access.entry import ALL, NOBODY, OWNER, get, patch, post

ACCOUNTS = (401, 200, 200, 200)
HOST = (403, 200, 403, 403)

_ENTRIES = [
    get("/", NOBODY),
    get("/openapi.json", ALL),
    get("/me", ALL),
    get("/me/export", ALL),
    get("/me/options", ACCOUNTS),
    patch("/me/options", ACCOUNTS, options={"clock": False}),
    # Playing
    get("/daily", ALL),
    get("/practice", ALL),
    get("/daily/fan/{day}", ALL),
    post("/attempts", (201,) * 4, game="fan", mode="practice", number=1),
    get("/attempts/{playing}", OWNER),
    post("/attempts/{playing}/moves", OWNER, at=0, moves=["turn"]),
    post("/attempts/{playing}/tip", OWNER, at=0),
    get("/attempts/{closed}/review", OWNER),
    get("/attempts/{playing}/review", (404, 409, 404, 404)),
    post("/attempts/{closed}/retry", (404, 201, 404, 404), at=0),
    get("/attempts/{won}/share", OWNER),
    # Boards
    get("/leaderboards/fan/{day}", ALL),
    get("/leaderboards/fan/{day}?league={league}", OWNER),
    get("/seasons/all/all", ALL),
    get("/seasons/all/all?league={league}", OWNER),
    get("/replays/{closed}", ALL),
    get("/replays/{won}", NOBODY),
    get("/players/Oline", ALL),
    get("/players/Hedvig", NOBODY),
    # Leagues
    get("/leagues", ALL),
    post("/leagues", (401, 201, 201, 201), name="Another"),
    post("/leagues/join", ACCOUNTS, invite="{invite}"),
    get("/leagues/{league}", OWNER),
    post("/leagues/{league}/rename", OWNER, name="Another"),
    post("/leagues/{league}/renew", OWNER),
    post("/leagues/{league}/remove", OWNER, player="Mikkel"),
    post("/leagues/{league}/hand-over", OWNER, player="Mikkel"),
    post("/leagues/{league}/leave", (404, 204, 404, 404)),
    # Races
    post("/races", (201,) * 4, game="fan"),
    post("/races", (404, 201, 404, 404), game="fan", league="{league}"),
    get("/races/{lobby}", ALL),
    get("/races/{league_lobby}", OWNER),
    post("/races/{lobby}/join", ALL),
    post("/races/{league_lobby}/join", OWNER),
    post("/races/{league_lobby}/check-in", OWNER),
    post("/races/{league_lobby}/leave", OWNER),
    post("/races/{lobby}/remove", HOST, seat="{mates_seat}"),
    post("/races/{lobby}/start", HOST),
    post("/races/{raced}/rematch", HOST),
    get("/races/{raced}/replays/{raced_seat}", ALL),
    get("/races/{racing}/replays/{racing_seat}", (409,) * 4),
]
ENTRIES = [entry._replace(address=f"/api/v1{entry.address}") for entry in _ENTRIES]
