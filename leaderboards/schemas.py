"""The shapes of requests and replies."""

from datetime import date
from typing import Any
from uuid import UUID

from ninja import Field, Schema

from leaderboards.replies import MAX_OFFSET, MAX_PAGE, PAGE


class Among(Schema):
    league: str | None = Field(None, description="The id of a league that I am in.")
    bots: bool = Field(False, description="The bots' board instead of the people's.")


class Paging(Among):
    offset: int = Field(0, ge=0, le=MAX_OFFSET)
    limit: int = Field(PAGE, ge=1, le=MAX_PAGE)


class MeOut(Schema):
    player: str | None
    streak: int
    best_streak: int


class LineOut(Schema):
    rank: int
    player: str | None = Field(description="Null for a guest or a deleted account.")
    net: int
    cards_up: int
    helps: int
    moves: int
    time_ms: int
    helped: bool = Field(False, description="A win with helps.")
    private: bool = Field(False, description="The player's profile is private.")
    replay: UUID | None = Field(None, description="Once the day has closed.")


class OwnLineOut(LineOut):
    listed: bool = Field(description="If not, the rank is where the result would stand.")
    hidden: bool
    percentile: int | None
    above: list[LineOut]
    below: list[LineOut]


class HistogramOut(Schema):
    first: int
    step: int
    counts: list[int]


class BoardOut(Schema):
    game: str
    day: date
    closed: bool
    voided: bool
    total: int
    won: int
    playing: int
    playing_names: list[str] | None = Field(description="In a league.")
    par: int
    histogram: HistogramOut | None
    me: OwnLineOut | None
    entries: list[LineOut]


class SeasonLineOut(Schema):
    rank: int
    player: str | None
    points: int
    days: int
    private: bool = False


class SeasonOut(Schema):
    game: str
    period: str
    closed: bool
    total: int
    me: SeasonLineOut | None
    entries: list[SeasonLineOut]


class ReplayOut(Schema):
    """Beside these stand the deal's own keys, so that `kabale verify` reads it."""

    id: UUID
    game: str
    day: date
    player: str | None
    seed: str
    commitment: str
    moves: list[str]
    tips: list[dict[str, Any]]
    arrivals: list[dict[str, Any]]
