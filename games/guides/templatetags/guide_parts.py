"""Tags for the guides, and for the cards and arrows of their pictures."""

from math import hypot

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.cards import BY_NOTATION, KING, Card, next_rank
from games.engine.catalog import GAMES
from games.guides.parts import guide
from games.services.dailies import offered_games
from games.wording import rank_labels, say

register = template.Library()
register.simple_tag(guide)


@register.simple_tag
def game_links(*games: str) -> str:
    """Buttons to those of `games` that this site offers."""
    links = [(reverse("play", args=[game]), say(GAMES[game].name)) for game in games if game in offered_games()]
    return format_html('<p class="row">{}</p>', format_html_join("", '<a class="button" href="{}">{}</a>', links))


@register.simple_tag
def ranks_by(size: str) -> list[str]:
    """All thirteen ranks, counting in steps of this size."""
    return [rank_labels()[next_rank(0, int(size) * count) - 1] for count in range(1, KING + 1)]


# The pictures are SVG. A card is 44 by 60 units, placed by its top left corner.

OUTLINE = SafeString('width="44" height="60" rx="5"')
# For each way to spread a pile: how far each card lies from the last, right and down, and how much more it is turned.
SPREADS = {"column": (0, 17, 0), "row": (18, 0, 0), "fan": (16, 0, 9)}


@register.simple_tag
def pile(cards: str, x: int, y: int, spread: str = "column") -> SafeString:
    """`cards` is as in `"9H 4S"`, bottom card first. With none it draws an empty place."""
    if not cards:
        return format_html('<rect class="gap" x="{}" y="{}" {}/>', x, y, OUTLINE)
    right, down, turn = SPREADS[spread]
    faces = [_face(BY_NOTATION[card], index_across=bool(down)) for card in cards.split()]
    middle = len(faces) // 2
    placed = ((x + n * right, y + n * down, (n - middle) * turn, face) for n, face in enumerate(faces))
    return format_html_join("", '<g transform="translate({} {}) rotate({} 22 60)">{}</g>', placed)


@register.simple_tag
def face_down(x: int, y: int, label: str = "") -> SafeString:
    back = '<rect class="back" x="{}" y="{}" {}/><text x="{}" y="{}" font-size="22">{}</text>'
    return format_html(back, x, y, OUTLINE, x + 22, y + 38, label)


@register.simple_tag
def step(number: int, x: int, y: int) -> SafeString:
    """A number to which the caption can refer."""
    badge = '<g class="step" transform="translate({} {})"><circle r="9"/><text y="4.5">{}</text></g>'
    return format_html(badge, x, y, number)


@register.simple_tag
def arrow(number: int, x: int, y: int, to_x: int, to_y: int) -> SafeString:
    """It bows upwards, and bears its number halfway, unless that is 0."""
    across, down = to_x - x, to_y - y
    bow = (14 if across > 0 else -14) / hypot(across, down)
    half_x, half_y = (x + to_x) / 2, (y + to_y) / 2
    path = f"M{x} {y}Q{half_x + 2 * bow * down:.0f} {half_y - 2 * bow * across:.0f} {to_x} {to_y}"
    badge = step(number, round(half_x + bow * down), round(half_y - bow * across)) if number else ""
    return format_html('<path class="arrow" d="{}"/>{}', path, badge)


def _face(card: Card, *, index_across: bool) -> SafeString:
    return format_html(
        '<g class="face{red}"><rect {outline}/><text x="10" y="14">{rank}</text>'
        '<use href="#picture-{suit}" transform="translate({corner})"/>'
        '<use href="#picture-{suit}" transform="translate(29 42) scale(2.1)"/></g>',
        red=" red" if card[1] in "DH" else "",
        outline=OUTLINE,
        rank=rank_labels()[card.rank - 1],
        suit=card[1],
        corner="25 9.5" if index_across else "10 23",
    )
