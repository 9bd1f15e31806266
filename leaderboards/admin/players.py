from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from leaderboards.admin.base import ModeratorsList, NewNameForm, marked
from leaderboards.models import Competitor, Decision, Verdict
from leaderboards.services import moderation

BARRING = _(
    "All their results, past and coming, leave the boards and the seasons. They can still play, and keep their streak."
)


@admin.register(Competitor)
class Players(ModeratorsList):
    list_display = ["username", "barred", "bot", "date_joined"]
    search_fields = ["name_key"]
    ordering = ["-pk"]
    actions = ["bar", "rename"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Competitor]:
        barring = Decision.objects.standing(Verdict.BAR).filter(player=OuterRef("pk"))
        accounts: QuerySet[Competitor] = super().get_queryset(request).filter(username__isnull=False)
        return accounts.annotate(barred=Exists(barring))

    @admin.display(description=_("barred"), ordering="barred")
    def barred(self, player: Any) -> str:
        return marked(player.barred, _("barred"))

    @admin.display(description=_("bot"), ordering="is_bot")
    def bot(self, player: Competitor) -> str:
        return marked(player.is_bot, _("bot"))

    @admin.action(description=_("Bar from the boards"), permissions=["view"])
    def bar(self, request: HttpRequest, chosen: QuerySet[Competitor]) -> HttpResponse | None:
        return self.decide(request, chosen, moderation.bar, BARRING)

    @admin.action(description=_("Change an offensive name"), permissions=["view"])
    def rename(self, request: HttpRequest, chosen: QuerySet[Competitor]) -> HttpResponse | None:
        consequence = _("The name changes everywhere, and nobody can take the old one. They sign in with the new one.")
        return self.decide(request, chosen, moderation.rename, consequence, NewNameForm)
