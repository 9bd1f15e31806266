from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.engine.catalog import GAMES
from kabale.refusals import RefusalError
from leaderboards.admin.base import MOST_AT_ONCE, ModeratorsList, marked
from leaderboards.models import Day, Decision, Verdict
from leaderboards.models.decisions import MAX_REASON_LENGTH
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


class ExcuseForm(forms.Form):
    first = forms.DateField(label=_("First date"), widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(
        label=_("Last date"),
        help_text=_("Leave it empty to excuse one date."),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"class": "vTextField"}),
    )

    def clean_last(self) -> date | None:
        first = self.cleaned_data.get("first")
        last: date | None = self.cleaned_data["last"] or first
        if first and last and last < first:
            raise forms.ValidationError(_("The last date is before the first."))
        if first and last and (last - first).days >= MOST_AT_ONCE:
            raise forms.ValidationError(_("Excuse at most %(most)d dates at a time."), params={"most": MOST_AT_ONCE})
        return last

    def dates(self) -> list[date]:
        first, last = self.cleaned_data["first"], self.cleaned_data["last"]
        return [first + timedelta(days=ahead) for ahead in range((last - first).days + 1)]


@admin.register(Day)
class Days(ModeratorsList):
    list_display = ["date", "board", "closed", "voided"]
    list_filter = [GameFilter]
    lookups_allowed = ["game"]
    date_hierarchy = "day"
    ordering = ["-day", "game"]
    actions = ["void"]
    change_list_template = "admin/leaderboards/days.html"

    def get_urls(self) -> list[URLPattern]:
        excuse = path("excuse/", self.admin_site.admin_view(self.excuse_view), name="leaderboards_day_excuse")
        return [excuse, *super().get_urls()]

    def excuse_view(self, request: Any) -> HttpResponse:
        """A page of its own, since a date on which the site was down may have no row to tick."""
        form = ExcuseForm(request.POST or None)
        if form.is_valid():
            for day in (dates := form.dates()):
                with suppress(RefusalError):  # it is excused already
                    moderation.excuse(day, request.user, form.cleaned_data["reason"])
            done = ngettext("%(count)d date is excused.", "%(count)d dates are excused.", len(dates))
            self.message_user(request, done % {"count": len(dates)}, messages.SUCCESS)
            return redirect("admin:leaderboards_decision_changelist")
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": _("Excuse dates"),
            "consequence": _("An excused date breaks nobody’s streak. Wins and points from that date still count."),
            "form": form,
            "back": reverse("admin:leaderboards_day_changelist"),
        }
        return TemplateResponse(request, "admin/leaderboards/decide.html", context)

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
