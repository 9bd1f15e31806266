from tests.access.entry import NOBODY, OPENS, socket

ALL = (OPENS, OPENS, OPENS, OPENS)
OWNER = (404, OPENS, 404, 404)

ENTRIES = [
    socket("/ws/leaderboards/fan/{day}", ALL),
    socket("/ws/leaderboards/fan/{day}?league={league}", OWNER),
    socket("/ws/seasons/all/all", ALL),
    socket("/ws/seasons/all/all?league={league}", OWNER),
    socket("/ws/leagues/{league}", OWNER),
    socket("/ws/races/{lobby}", ALL),
    socket("/ws/races/{league_lobby}", OWNER),
    socket("/ws/tournaments/{cup}", ALL),
    socket("/ws/tournaments/{league_cup}", OWNER),
    socket("/ws/wall/{wall}", ALL),
    socket("/ws/wall/{invite}", NOBODY),
    socket("/ws/unknown", NOBODY),
]
