"""Plays today's deal of a game, greedily: KABALE_TOKEN=… python bot.py http://localhost:8000 fan"""

import json
import os
import sys
from urllib.request import Request, urlopen

site, game = sys.argv[1:]
headers = {"Authorization": f"Bearer {os.environ['KABALE_TOKEN']}", "Content-Type": "application/json"}


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{site}/api/v1{path}", data, headers)) as reply:
        return json.load(reply)


def choose(attempt):
    """Put your own idea here. This one plays up when it can, and never makes another move twice."""
    up = [move for move in attempt["legal"] if "-f" in move]
    new = [move for move in attempt["legal"] if move.startswith(("h-", "turn")) or move not in attempt["log"]]
    return [*up, *new, "resign"][0]


attempt = call("/attempts", {"game": game, "mode": "daily"})
while attempt["status"] == "playing":
    attempt = call(f"/attempts/{attempt['id']}/moves", {"at": len(attempt["log"]), "moves": [choose(attempt)]})

board = call(f"/leaderboards/{game}/{attempt['day']}?bots=true")
print(f"{attempt['score']['cards_up']} cards up: number {board['me']['rank']} of {board['total']} bots")
