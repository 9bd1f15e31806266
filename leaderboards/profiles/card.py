"""The picture that a chat shows for a result's link. Its playing cards are the same for every result."""

from functools import cache, lru_cache
from io import BytesIO
from math import cos, pi, sin

from font_roboto import font_files  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from leaderboards.profiles.sharing import SharedResult

SIZE = (1200, 630)
_LEFT, _TEXT_WIDTH = 72, 700
_FELT, _DEEP, _PALE = "#1f6049", "#174a38", "#cfe3d6"
_CREAM, _GOLD, _RED = "#fffdf7", "#f0bd52", "#bd2420"
_OVERSAMPLING = 3


@lru_cache(maxsize=64)
def draw_card(result: SharedResult) -> bytes:
    """A PNG. A name in an alphabet that the font lacks is left out, rather than drawn as boxes."""
    image = _backdrop().copy()
    draw = ImageDraw.Draw(image)
    name = result.name if result.name and _can_draw(result.name) else None
    site = result.heading if _can_draw(result.heading) else None
    _write(draw, 100, " · ".join(filter(None, [site, name])), "RobotoMedium", 42, _GOLD, SIZE[0] - 2 * _LEFT)
    _write(draw, 222, result.game, "RobotoBold", 92, _CREAM)
    _write(draw, 284, result.occasion[:1].upper() + result.occasion[1:], "Roboto", 38, _PALE)
    _write(draw, 410, result.outcome, "RobotoBold", 60, _CREAM)
    _write(draw, 468, result.details, "Roboto", 38, _PALE)
    for card in range(52):
        left = _LEFT + card * 20 + card // 13 * 7
        draw.rounded_rectangle((left, 532, left + 15, 566), 3, _GOLD if card < result.cards_up else _DEEP)
    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _write(
    draw: ImageDraw.ImageDraw, baseline: int, text: str, face: str, size: int, colour: str, width: int = _TEXT_WIDTH
) -> None:
    """Shrinks a line that is too long."""
    length = _font(face, size).getlength(text)
    font = _font(face, size if length <= width else max(8, int(size * width / length)))
    draw.text((_LEFT, baseline), text, colour, font, anchor="ls")


@lru_cache(maxsize=32)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files[face], size)


def _can_draw(text: str) -> bool:
    font = _font("RobotoMedium", 42)
    missing = bytes(font.getmask("\uffff"))
    return all(letter == " " or bytes(font.getmask(letter)) != missing for letter in text)


@cache
def _backdrop() -> Image.Image:
    image = Image.new("RGB", SIZE, _FELT)
    for index, angle, middle in (("A", 16, (915, 325)), ("2", 1, (982, 300)), ("3", -14, (1050, 315))):
        card = _playing_card(index).rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(_OVERSAMPLING)
        image.paste(card, (middle[0] - card.width // 2, middle[1] - card.height // 2), card)
    return image


def _playing_card(index: str) -> Image.Image:
    scale = _OVERSAMPLING
    card = Image.new("RGBA", (190 * scale, 270 * scale), (23, 74, 56, 0))
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, card.width - 1, card.height - 1), 16 * scale, _CREAM, _DEEP, 2 * scale)
    draw.text((32 * scale, 54 * scale), index, _RED, _font("RobotoBold", 48 * scale), anchor="ms")
    draw.polygon(_heart(32 * scale, 76 * scale, scale), _RED)
    draw.polygon(_heart(105 * scale, 170 * scale, 3.4 * scale), _RED)
    return card


def _heart(x: float, y: float, scale: float) -> list[tuple[float, float]]:
    angles = [step * pi / 60 for step in range(120)]
    return [
        (x + scale * 16 * sin(t) ** 3, y - scale * (13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)))
        for t in angles
    ]
