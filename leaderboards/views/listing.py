"""What the pages of boards and of seasons share: whose table it is, and which part of it."""

from dataclasses import dataclass
from math import ceil
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest

from kabale.refusals import not_found
from leaderboards.leagues.models import League
from leaderboards.replies import MAX_OFFSET, PAGE
from leaderboards.services.audience import BOTS, Field, query_of


@dataclass(frozen=True, slots=True)
class Pager:
    number: int
    total: int  # lines

    @property
    def last(self) -> int:
        return max(1, ceil(self.total / PAGE))


def page_asked(request: HttpRequest) -> int:
    text = request.GET.get("page", "1")
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and 1 <= int(text) <= page_of(MAX_OFFSET)):
        raise not_found()
    return int(text)


def offset_of(page: int) -> int:
    return (page - 1) * PAGE


def page_of(place: int) -> int:
    return ceil(place / PAGE)


def field_context(field: Field) -> dict[str, Any]:
    """`among` is the query that keeps a link, or a socket, in the same field."""
    query = query_of(field)
    return {
        "league": field.league_id and League.objects.filter(pk=field.league_id).first(),
        "bots": field == BOTS,
        "among": f"?{urlencode(query)}" if query else "",
    }
