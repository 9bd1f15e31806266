"""The shapes of requests and replies."""

from datetime import date, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from ninja import Field, Schema
from pydantic import BeforeValidator

from games.models import Mode, Status
from games.solvers.answers import Level


def _iso_date(text: object) -> object:
    # Left to itself, pydantic would read a number as seconds since 1970.
    return text if isinstance(text, date) else date.fromisoformat(str(text))


Day = Annotated[date, BeforeValidator(_iso_date)]
Count = Annotated[int, Field(strict=True, ge=0)]


class Start(Schema):
    game: str
    mode: Literal["daily", "practice", "archive", "custom"]
    day: Day | None = None
    number: Count | None = None
    level: Level = Level.EASY
    deal: dict[str, Any] | str | None = None
    id: UUID | None = Field(None, description="Of a practice game that was begun offline. It is stored only once.")
    played_ms: Count = Field(0, description="How long that game has lasted.")


class At(Schema):
    at: Count


class Append(At):
    moves: list[str]
    played_ms: Count | None = Field(None, description="The time so far, less pauses. Ignored in a daily or a race.")


class PositionOut(Schema):
    game: str
    stock: int
    redeals: int
    piles: dict[str, list[str]]


class ScoreOut(Schema):
    net: int
    cards_up: int
    helps: int
    moves: int
    time_ms: int


class AttemptOut(Schema):
    id: UUID
    game: str
    mode: Mode
    day: date | None
    number: int | None
    ranked: bool
    level: Level | None
    par: int | None
    par_is_fewest: bool | None
    status: Status
    log: list[str]
    position: PositionOut
    legal: list[str]
    score: ScoreOut
    tips: int
    helps_allowed: bool
    elapsed_ms: int
    played_ms: int
    closes_at: datetime | None
    deal: dict[str, Any] | None = Field(description="The whole deal, in practice only.")


class PracticeDealOut(Schema):
    number: int
    level: Level
    position: PositionOut
    deal: dict[str, Any]


class PracticeDealsOut(Schema):
    deals: list[PracticeDealOut]


class TipOut(Schema):
    move: str | None
    reason: str
    helps: int
    lost: bool
    undo: int | None
    plan: dict[str, str]
    foundations: list[str]


class RemarkOut(Schema):
    at: int
    kind: Literal["lost", "mistake", "bad_luck", "needless"]
    text: str
    better: list[str]
    cost: int
    foundations: list[str]


class ReviewOut(Schema):
    lost_at: int | None
    better: str | None
    par: int | None
    par_is_fewest: bool
    chances: list[float]
    remarks: list[RemarkOut]
    lead: int | None
    spare_moves: int
    choices: list[int]
    plans: list[dict[str, str]]


class MyAttempt(Schema):
    id: UUID
    status: Status


class OpenAttempt(Schema):
    id: UUID
    game: str
    day: date


class DailyOut(Schema):
    game: str
    name: str
    day: date
    level: Level
    par: int
    par_is_fewest: bool
    closed: bool
    commitment: str


class TodaysGame(DailyOut):
    attempt: MyAttempt | None


class TodayOut(Schema):
    day: date
    now: datetime
    ends_at: datetime
    closes_at: datetime
    featured: str
    number: int
    easiest: str
    games: list[TodaysGame]
    open: list[OpenAttempt]


class RevealedDaily(DailyOut):
    seed: str | None = None
    deal: dict[str, Any] | None = None
    solution: list[str] | None = None
    house: dict[str, list[str]] | None = None
