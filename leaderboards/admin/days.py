from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.engine.catalog import GAMES
from leaderboards.admin.base import ModeratorsList, marked
from leaderboards.models import Day, Decision, Verdict
from leaderboards.services import moderation
from leaderboards.templatetags.board_parts import game_name


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"
    field = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(game, game_name(game)) for game in GAMES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{self.field: self.value()}) if self.value() in GAMES else queryset


@admin.register(Day)
class Days(ModeratorsList):
    list_display = ["date", "board", "closed", "voided"]
    list_filter = [GameFilter]
    lookups_allowed = ["game"]
    date_hierarchy = "day"
    ordering = ["-day", "game"]
    actions = ["void"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Day]:
        voiding = Decision.objects.standing(Verdict.VOID).filter(daily=OuterRef("pk"))
        begun: QuerySet[Day] = super().get_queryset(request).filter(opens_at__lte=timezone.now())
        return begun.only("game", "day", "closes_at").annotate(voided=Exists(voiding))

    @admin.display(description=_("day"), ordering="day")
    def date(self, daily: Day) -> object:
        return daily.day

    @admin.display(description=_("Board"), ordering="game")
    def board(self, daily: Day) -> str:
        return format_html('<a href="{}">{}</a>', reverse("board", args=[daily.game, daily.day]), game_name(daily.game))

    @admin.display(description=_("closed"))
    def closed(self, daily: Day) -> str:
        return marked(daily.closed, _("closed"))

    @admin.display(description=_("Voided"), ordering="voided")
    def voided(self, daily: Any) -> str:
        return marked(daily.voided, _("Voided"))

    @admin.action(description=_("Void the day"), permissions=["view"])
    def void(self, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse | None:
        consequence = _("The board stays, marked as voided. It gives no points, and that date breaks nobody’s streak.")
        return self.decide(request, chosen, moderation.void, consequence)
