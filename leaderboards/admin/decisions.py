from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from leaderboards.admin.base import ModeratorsList
from leaderboards.models import Decision
from leaderboards.services import moderation


@admin.register(Decision)
class Decisions(ModeratorsList):
    """The log."""

    list_display = ["made_at", "verdict", "about", "reason", "made_by", "undone_at", "undone_by"]
    list_filter = ["verdict"]
    lookups_allowed = ["verdict__exact"]
    list_select_related = ["player", "daily", "made_by", "undone_by"]
    search_fields = ["player__name_key"]
    ordering = ["-pk"]
    actions = ["undo"]

    @admin.display(description=_("about"))
    def about(self, decision: Decision) -> str:
        return f"{decision.old_name} → {decision.new_name}" if decision.new_name else decision.subject

    @admin.action(description=_("Undo the decision"), permissions=["view"])
    def undo(self, request: HttpRequest, chosen: QuerySet[Decision]) -> HttpResponse | None:
        consequence = _("Everything is put back as it was. The decision stays in the log, marked as undone.")
        return self.decide(request, chosen, moderation.undo, consequence, forms.Form)
