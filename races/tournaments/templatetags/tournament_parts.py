from datetime import datetime

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def countdown(moment: datetime) -> str:
    """The time until `moment`, which tournaments/countdown.js fills in."""
    return format_html(
        '<span class="starts-in" role="timer" data-at="{}"></span>', moment.isoformat(timespec="milliseconds")
    )
