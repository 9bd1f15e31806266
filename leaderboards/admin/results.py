from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from leaderboards.admin.base import ModeratorsList, marked
from leaderboards.admin.days import GameFilter
from leaderboards.admin.players import BARRING
from leaderboards.models import Decision, FastWin, Listing, Result, Verdict
from leaderboards.services import moderation
from leaderboards.services.tallies import PUBLIC
from leaderboards.templatetags.board_parts import clock_time, game_name


class ResultsGameFilter(GameFilter):
    field = "daily__game"


@admin.register(Result)
class Results(ModeratorsList):
    list_display = ["player", "game", "day", "score", "helps", "moves", "time", "listing", "is_hidden", "replay"]
    list_filter = [ResultsGameFilter, "hidden", "listing"]
    lookups_allowed = ["game", "hidden__exact", "listing__exact"]
    list_select_related = ["player", "daily"]
    date_hierarchy = "day"
    search_fields = ["player__name_key"]
    ordering = ["-day", "daily", "key", "time_ms", "pk"]
    actions = ["hide", "bar"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        results: QuerySet[Result] = super().get_queryset(request)
        return results.exclude(listing=Listing.NOWHERE)

    @admin.display(description=_("game"))
    def game(self, result: Result) -> str:
        return game_name(result.daily.game)

    @admin.display(description=_("Score"), ordering="key")
    def score(self, result: Result) -> int:
        return result.score.net

    @admin.display(description=_("Helps"))
    def helps(self, result: Result) -> int:
        return result.score.helps

    @admin.display(description=_("Moves"))
    def moves(self, result: Result) -> int:
        return result.score.moves

    @admin.display(description=_("Time"), ordering="time_ms")
    def time(self, result: Result) -> str:
        return clock_time(result.time_ms)

    @admin.display(description=_("hidden"), ordering="hidden")
    def is_hidden(self, result: Result) -> str:
        return marked(result.hidden, _("hidden"))

    @admin.display(description=_("Replay"))
    def replay(self, result: Result) -> str:
        """Staff see a game when everybody else does."""
        if not result.daily.closed or result.hidden or result.listing not in PUBLIC:
            return ""
        return format_html('<a href="{}">{}</a>', reverse("replay", args=[result.pk]), _("Replay"))

    @admin.action(description=_("Hide the result"), permissions=["view"])
    def hide(self, request: HttpRequest, chosen: QuerySet[Result]) -> HttpResponse | None:
        consequence = _("The result leaves its board, and those below move up. The player keeps their streak.")
        return self.decide(request, chosen, moderation.hide, consequence)

    @admin.action(description=_("Bar the player from the boards"), permissions=["view"])
    def bar(self, request: HttpRequest, chosen: QuerySet[Result]) -> HttpResponse | None:
        def bar_player(result: Result, staff: Player, reason: str) -> None:
            moderation.bar(result.player, staff, reason)

        return self.decide(request, chosen, bar_player, BARRING)


@admin.register(FastWin)
class FastWins(Results):
    """The review list. A win stays on its board until staff say otherwise."""

    list_display = ["player", "game", "day", "moves", "time", "ms_a_move", "requests", "replay"]
    list_filter = [ResultsGameFilter]
    list_select_related = ["player", "daily", "attempt"]
    actions = ["accept", "hide", "bar"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        accepted = Decision.objects.standing(Verdict.CLEAR).filter(attempt=OuterRef("pk"))
        return super().get_queryset(request).filter(~Exists(accepted), too_fast=True, hidden=False)

    @admin.display(description=_("ms a move"))
    def ms_a_move(self, result: Result) -> int:
        return result.time_ms // result.score.moves

    @admin.display(description=_("requests"))
    def requests(self, result: Result) -> int:
        return len(result.attempt.appends)

    @admin.action(description=_("Accept the win"), permissions=["view"])
    def accept(self, request: HttpRequest, chosen: QuerySet[Result]) -> HttpResponse | None:
        return self.decide(request, chosen, moderation.accept, _("The win keeps its place, and leaves this list."))
