"""Guests at a round's tables, who time what they hear of the leaders and those nearest."""

import json
import time

import aiohttp

from benchmarks.load.client import Browser
from benchmarks.races.racers import Racer


class Seat(Racer):
    """Its `rivals` stay empty, since who is in view changes with every card."""

    def __init__(self, browser: Browser, sent: dict[tuple[int, int], float]) -> None:
        super().__init__(browser)
        self._sent = sent  # by seat and cards up: when the move that got there was sent

    async def listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """A rival who has just come into view is not timed: that may be the listener's own doing."""
        in_view: dict[int, int] = {}
        async for message in socket:
            now, race = time.monotonic(), json.loads(message.data)
            if race["attempt"] and not self.attempt:
                self.seat, self.attempt = race["seat"], race["attempt"]
                self.started.set()
            shown = {line["seat"]: line["cards_up"] for line in race["players"] if line["seat"] != self.seat}
            for seat in shown.keys() & in_view.keys():
                cards = [(seat, card) for card in range(in_view[seat] + 1, shown[seat] + 1)]
                self.figures.delays += [now - self._sent[card] for card in cards if card in self._sent]
            in_view = shown

    async def _move(self, move: str) -> bool:
        if "-f" in move:
            self._sent[self.seat, self._cards_up + 1] = time.monotonic()
        return await super()._move(move)
