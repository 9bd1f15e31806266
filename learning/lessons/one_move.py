"""One-move lessons, by their address. Each serves its whole family of games."""

from games.engine.catalog import GAMES
from games.engine.messages import _
from learning.lessons.kinds import Lesson
from learning.lessons.tables import calculation_table, open_table

LESSONS = {
    "stack-backwards": Lesson(
        _("Stack backwards"),
        calculation_table((11, 5, 12, 12), "KD JS 9H / KS 3D / 5S / AH", hand="7C", stock="QD QH KC KH"),
        _("The +2 foundation still needs queen, ace, 3, 5, 7, 9, jack and king. Where should the 7 wait?"),
        ("h-w1",),
        _("The 7 goes up just before the 9. A pile in backward order runs straight up."),
    ),
    "where-kings-go": Lesson(
        _("Where the kings go"),
        calculation_table((8, 10, 9, 11), "4H 9S JD QC / TH JH / TS / KC", hand="KS", stock="9D KH 9H KD 7D"),
        _("Kings go up last on every foundation. Where should this one wait?"),
        ("h-w4",),
        _("Whatever lies under a king stays there until the end. So give the kings a waste pile of their own."),
    ),
    "keep-a-waste-free": Lesson(
        _("Keep a waste pile free"),
        calculation_table((11, 8, 12, 7), "6S 9S / 5H QC JD / TH", hand="AH", stock="KD 7S KS 9C 5D KH KC"),
        _("All four kings are still in the stock. Where should the ace wait?"),
        ("h-w2",),
        _("The ace can go up before the jack under it, and the empty pile stays free for the kings."),
    ),
    "locked-fan": Lesson(
        _("The locked fan"),
        open_table("fan", "KD / KS JD / KH KC JS / TS QS / TD QD"),
        _("A card over a lower card of its own suit locks its fan. Find the lock that you can open now."),
        ("t5-t1",),
        _("A card that locks a fan must move aside. Never build on it before it has moved."),
    ),
    "when-not-to-build": Lesson(
        _("When not to build"),
        open_table("fan", "QH KS JD / KH TS QS / KD QD / 9D JS / KC TD"),
        _("A build holds down the card that it covers. Two of these three builds lose. Make the safe one."),
        ("t1-t3",),
        _("That queen lies on her own king, so she never needs to move. The other two cards had to move first."),
    ),
    "gap-for-a-king": Lesson(
        _("A gap for a king"),
        open_table(
            "fan",
            "6C 9C / 8D JH / JS / 6S QC 9D / TD 8C KH / TC 7H / QS 5C / KC / 8S 9H / TS 9S / TH 8H 7C / 4C JD"
            " / QD 6D JC / QH 7D / 6H KS / 7S / KD",
        ),
        _("There is one empty fan, and two kings could take it. Which should?"),
        ("t15-t18",),
        _("Save an empty fan for the king that covers a card you need."),
    ),
    "most-before-a-redeal": Lesson(
        _("The most before a redeal"),
        open_table("trefoil", "JD KD TD / JC QC TC / 8C QD 7H / JH 9C KS / KH 9D 9H / 6H QS 8H / TH KC QH", redeals=1),
        _("This layout cannot be solved, and one redeal is left. What gives the best chance?"),
        ("t6-t5",),
        _("Each card that goes up before a redeal is one fewer in the way after it."),
    ),
    "landing-place": Lesson(
        _("Keep a landing place"),
        open_table("grandfathers-clock", "5S 3D 2C / 4H / JC TS / 9S 5H 4C / 6S / AS QC / 2D 7D / AC AD 3H 3C 2S"),
        _("A card can go up, but then nothing can be built on it. What should you do first?"),
        ("t5-t7",),
        _("Use a card as a landing place before you play it up. Here that also empties a column."),
    ),
    "empty-a-column": Lesson(
        _("Empty a column"),
        open_table(
            "flower-garden",
            "JS / JH TC 9H / 7C / 6H KC TH 9C 8C 7H / 5H / 4H 8H 6C QC TS QS",
            bouquet="KH KS JC QH",
        ),
        _("Two jacks fit on the queen. Which should go there?"),
        ("t1-t6",),
        _("An empty column takes any card, so it is the best thing that a move can win you."),
    ),
    "spare-the-bouquet": Lesson(
        _("Spare the bouquet"),
        open_table(
            "flower-garden",
            "8C / 9S JD 5C 3D KH QH / JC 9D TD 9C 8D 7C 6D / 6H QS KD TH JS 7H 6C / 5D 4D / JH TC 9H",
            bouquet="8H KC KS QD QC TS 7D",
        ),
        _("Three cards can move. Which move keeps the win?"),
        ("t1-t6",),
        _("A card in the bouquet is in nobody’s way. Leave it there until another card needs it."),
    ),
}


def lessons_for(game: str) -> list[str]:
    return [slug for slug, lesson in LESSONS.items() if GAMES[lesson.position.game].family == GAMES[game].family]
