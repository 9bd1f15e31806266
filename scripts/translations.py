"""Keeps the Danish catalogs, in `kabale/locale`, in step with the source.

python scripts/translations.py update    add new strings to the .po files and drop old ones (needs gettext)
python scripts/translations.py compile   write the .mo files, as building the package does
python scripts/translations.py check     fail on a string that is missing, untranslated or misformatted
"""

import ast
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (
    "accounts",
    "bulletins",
    "games",
    "hosting",
    "kabale",
    "leaderboards",
    "learning",
    "pages",
    "races",
    "templates",
)


def compile_catalogs() -> None:
    """With polib, so that neither a checkout nor a build needs gettext."""
    for path in (ROOT / "kabale/locale").rglob("*.po"):
        compiled = path.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime <= path.stat().st_mtime:
            polib.pofile(path).save_as_mofile(str(compiled))


def wanted_catalogs() -> Iterator[tuple[Path, polib.POFile]]:
    """Each catalog as it should be: the strings that `makemessages` finds, with the translations that we have."""
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with TemporaryDirectory() as scratch:
        Path(scratch, "locale").mkdir()
        for source in SOURCES:
            Path(scratch, source).symlink_to(ROOT / source)
        for domain in ("django", "djangojs"):
            command = ["makemessages", "-l", "da", "-d", domain, "--no-location", "--symlinks", "-v0"]
            ignored = ["--ignore", "kabale/locale"]
            subprocess.run(
                [sys.executable, "-m", "django", *command, *ignored], cwd=scratch, env=environment, check=True
            )
            name = f"locale/da/LC_MESSAGES/{domain}.po"
            wanted, known = polib.pofile(Path(scratch, name), wrapwidth=120), polib.pofile(ROOT / "kabale" / name)
            wanted.header, wanted.metadata, wanted.metadata_is_fuzzy = "", known.metadata, False
            translated = {entry.msgid_with_context: entry for entry in known}
            for entry in wanted:
                if old := translated.get(entry.msgid_with_context):
                    entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural or entry.msgstr_plural
            yield ROOT / "kabale" / name, wanted


def update() -> None:
    for path, wanted in wanted_catalogs():
        wanted.save(str(path))
        print(f"{path.relative_to(ROOT)}: {len(wanted.untranslated_entries())} to translate")


def hidden_in_f_strings() -> Iterator[str]:
    """xgettext does not look into them."""
    for path in (path for source in SOURCES for path in (ROOT / source).rglob("*.py")):
        for text in (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.JoinedStr)):
            calls = (ast.unparse(node.func) for node in ast.walk(text) if isinstance(node, ast.Call))
            if any(name == "_" or "gettext" in name for name in calls):
                yield f"{path.relative_to(ROOT)}:{text.lineno}: translate outside the f-string"


def faults() -> Iterator[str]:
    yield from hidden_in_f_strings()
    for path, wanted in wanted_catalogs():
        for entry in wanted.untranslated_entries():
            yield f"{path.relative_to(ROOT)}: untranslated: {entry.msgid[:80]!r}"
        checked = subprocess.run(["msgfmt", "--check-format", "-o", os.devnull, path], capture_output=True, text=True)
        yield from checked.stderr.splitlines()


def check() -> None:
    if found := "\n".join(faults()):
        raise SystemExit(found)


if __name__ == "__main__":
    commands = {"update": update, "compile": compile_catalogs, "check": check}
    commands.get(" ".join(sys.argv[1:]), lambda: sys.exit(__doc__))()
