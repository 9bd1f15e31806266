"""What a name may be, and when two names are the same. The database's idea of case is never asked."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 2, 24
SEPARATORS = " -_.'"
_RESERVED = """admin administrator anonym anonymous arrangør bot deleted dig gæst guest kabale me mig moderator none
    null organiser organizer root slettet staff support system undefined you deletedplayer slettetspiller"""
# Letters and marks that draw nothing. The other invisible characters are known by their category.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
# Cyrillic, Greek and phonetic letters that pass for Latin ones, in upper or in lower case.
_AS_LATIN = str.maketrans(
    "авекмнорстухѕіјһԁԛԝӏӕё" + "αβεζηικμνορτυχ" + "ɑɡıȷɩǀᴄᴏᴠᴡᴢ",
    "abekmhopctyxsijhdqwlæë" + "abezhikmnoptyx" + "agijilcovwz",
)
# These are written together, in Japanese and Korean.
_EAST_ASIAN = {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL", "IDEOGRAPHIC"}


def name_key(name: str) -> str:
    """The same for names that differ only in case, in Unicode form or by look-alike letters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return folded.translate(_AS_LATIN).replace("’", "'")


def clean_name(typed: str) -> str:
    """The name as it is stored, or a `ValidationError` that gives the reason."""
    for character in typed:
        if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") or _BLANK.match(character):
            message = _("A name cannot hold invisible or direction-changing characters. This one has U+%(code)s.")
            raise ValidationError(message, "invisible", {"code": f"{ord(character):04X}"})
    name = unicodedata.normalize("NFKC", typed).strip().replace("’", "'")
    if not SHORTEST <= len(name) <= LONGEST:
        message = _("A name has from %(least)d to %(most)d characters.")
        raise ValidationError(message, "length", {"least": SHORTEST, "most": LONGEST})
    _check_characters(name)
    if len({_script(character) for character in name if character.isalpha()}) > 1:
        raise ValidationError(_("A name cannot mix alphabets, since their letters can look alike."), "mixed_scripts")
    if _bare(name) in map(_bare, [*_RESERVED.split(), settings.KABALE_SITE_NAME]):
        raise ValidationError(_("That name is reserved, since it could be taken for the site itself."), "reserved")
    return name


def _check_characters(name: str) -> None:
    kinds = "".join(map(_kind, name))
    if "?" in kinds:
        message = _("A name cannot hold “%(character)s”. Use letters, digits, spaces and - _ . '")
        raise ValidationError(message, "character", {"character": name[kinds.index("?")]})
    if kinds[0] not in "L9" or "--" in kinds or "  " in kinds:
        raise ValidationError(_("A name begins with a letter or a digit, and has no two signs in a row."), "signs")
    if re.search("[^LM]M|MMMM", kinds):
        raise ValidationError(_("Accents go on letters, and at most three on each."), "accents")


def _kind(character: str) -> str:
    if character in SEPARATORS:
        return " " if character == " " else "-"
    if character in "0123456789":
        return "9"
    return {"Lu": "L", "Ll": "L", "Lt": "L", "Lm": "L", "Lo": "L", "Mn": "M", "Mc": "M"}.get(
        unicodedata.category(character), "?"
    )


def _script(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    return "CJK" if script in _EAST_ASIAN else script


def _bare(name: str) -> str:
    return "".join(character for character in name_key(name) if character not in SEPARATORS)
