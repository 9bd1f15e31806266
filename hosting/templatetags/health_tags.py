"""The site's health, in words for an organiser."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.links import can_mail
from accounts.services import outbox
from accounts.services.outbox import Obstacle
from config.celery import schedule
from games.services.stocking import days_in_stock
from hosting import heartbeat
from hosting.health import FEWEST_DAYS
from hosting.writable import can_write

register = template.Library()

_OBSTACLES = {
    Obstacle.CONNECTION: gettext_lazy("The mail server cannot be reached. Check KABALE_MAIL_URL."),
    Obstacle.CERTIFICATE: gettext_lazy("The mail server's certificate is not trusted. Check KABALE_MAIL_URL."),
    Obstacle.LOGIN: gettext_lazy("The mail server refuses the user or password in KABALE_MAIL_URL."),
    Obstacle.SENDER: gettext_lazy("The mail server refuses the site's own address. Check KABALE_MAIL_FROM."),
    Obstacle.LETTER: gettext_lazy("The mail server has said no so far. The site keeps trying."),
}


@dataclass(frozen=True)
class Finding:
    headline: str
    detail: str
    is_trouble: bool = False


@register.inclusion_tag("hosting/health.html")
def site_health(request: HttpRequest) -> dict[str, Any]:
    return {"findings": [*_storage(), _tasks(), _deals(), _mail(request)]}


def _storage() -> list[Finding]:
    if can_write():
        return []
    return [Finding(_("Moves cannot be saved"), _("The database's disk may be full."), is_trouble=True)]


def _tasks() -> Finding:
    if not heartbeat.tasks_run():
        if settings.REDIS_URL:
            advice = _("People can play, but points and mail wait. Check that the worker, beat and Redis are running.")
        else:
            advice = _("People can play, but points and mail wait. Restart the site.")
        return Finding(_("Background tasks are not running"), advice, is_trouble=True)
    if failing := heartbeat.failing(schedule()):
        advice = _("The site's log says why. Look for %(tasks)s.") % {"tasks": ", ".join(failing)}
        return Finding(_("Some background tasks fail"), advice, is_trouble=True)
    return Finding(_("Background tasks are running"), _("They make deals, give each day its points and send mail."))


def _deals() -> Finding:
    days = days_in_stock()
    if days:
        ready = ngettext("Ready for %(days)d day after today.", "Ready for %(days)d days after today.", days)
        ready %= {"days": days}
    else:
        ready = _("Tomorrow's are not ready yet.")
    if days >= FEWEST_DAYS:
        return Finding(_("Deals are in stock"), ready)
    if heartbeat.tasks_run() and not heartbeat.failing(["games.tasks.stock_dailies"]):
        return Finding(_("More deals are being made"), ready)
    return Finding(_("Deals are running out"), ready, is_trouble=True)


def _mail(request: HttpRequest) -> Finding:
    if not settings.EMAIL_HOST:
        return Finding(_("Mail is not set up"), _("Players who forget their password need a link from you."))
    if not can_mail(request):
        return Finding(_("No mail is sent"), _("Set KABALE_SITE_URL to the site's address."), is_trouble=True)
    count, obstacle = outbox.backlog()
    if not count:
        return Finding(_("No mail is held up"), _("Mail is sent as soon as it is written."))
    headline = ngettext("%(count)d mail is held up", "%(count)d mails are held up", count) % {"count": count}
    cause = str(_OBSTACLES[obstacle]) if obstacle else _("Mail is kept for 30 days, and sent as soon as it can be.")
    return Finding(headline, cause, is_trouble=True)
