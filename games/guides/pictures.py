"""Cards and arrows for the guides' pictures, as SVG. A card is 44 by 60 units, placed by its top left corner."""

from math import hypot

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.cards import BY_NOTATION, Card
from games.wording import rank_labels

OUTLINE = SafeString('width="44" height="60" rx="5"')
# For each way to spread a pile: how far each card lies from the last, right and down, and how much more it is turned.
SPREADS = {"column": (0, 17, 0), "row": (18, 0, 0), "fan": (16, 0, 9)}


def pile(cards: str, x: int, y: int, spread: str = "column") -> SafeString:
    """`cards` is as in `"9H 4S"`, bottom card first. With none it draws an empty place."""
    if not cards:
        return format_html('<rect class="gap" x="{}" y="{}" {}/>', x, y, OUTLINE)
    right, down, turn = SPREADS[spread]
    faces = [_face(BY_NOTATION[card], index_across=bool(down)) for card in cards.split()]
    middle = len(faces) // 2
    placed = ((x + n * right, y + n * down, (n - middle) * turn, face) for n, face in enumerate(faces))
    return format_html_join("", '<g transform="translate({} {}) rotate({} 22 60)">{}</g>', placed)


def face_down(x: int, y: int, label: str = "") -> SafeString:
    back = '<rect class="back" x="{}" y="{}" {}/><text x="{}" y="{}" font-size="22">{}</text>'
    return format_html(back, x, y, OUTLINE, x + 22, y + 38, label)


def step(number: int, x: int, y: int) -> SafeString:
    """A number to which the caption can refer."""
    badge = '<g class="step" transform="translate({} {})"><circle r="9"/><text y="4.5">{}</text></g>'
    return format_html(badge, x, y, number)


def arrow(number: int, x: int, y: int, to_x: int, to_y: int) -> SafeString:
    """It bows upwards, and bears its number halfway."""
    across, down = to_x - x, to_y - y
    bow = (14 if across > 0 else -14) / hypot(across, down)
    half_x, half_y = (x + to_x) / 2, (y + to_y) / 2
    path = f"M{x} {y}Q{half_x + 2 * bow * down:.0f} {half_y - 2 * bow * across:.0f} {to_x} {to_y}"
    badge = step(number, round(half_x + bow * down), round(half_y - bow * across))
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
