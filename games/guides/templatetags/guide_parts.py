from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.engine.cards import KING, next_rank
from games.engine.catalog import GAMES
from games.guides import pictures
from games.guides.views import guide
from games.services.dailies import offered_games
from games.wording import rank_labels, say

register = template.Library()
register.simple_tag(guide)
register.simple_tag(pictures.pile)
register.simple_tag(pictures.face_down)
register.simple_tag(pictures.arrow)
register.simple_tag(pictures.step)


@register.simple_tag
def game_links(*games: str) -> str:
    """Buttons to those of `games` that this site offers."""
    links = [(reverse("play", args=[game]), say(GAMES[game].name)) for game in games if game in offered_games()]
    return format_html('<p class="row">{}</p>', format_html_join("", '<a class="button" href="{}">{}</a>', links))


@register.simple_tag
def ranks_by(step: str) -> list[str]:
    """All thirteen ranks, counting in steps of this size."""
    return [rank_labels()[next_rank(0, int(step) * count) - 1] for count in range(1, KING + 1)]
