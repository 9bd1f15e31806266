"""Keeps the Danish catalogs in step with the source. Each area of the code has its own `locale` folder.

python scripts/translations.py update [AREA...]   add new strings to the .po files and drop old ones (needs gettext)
python scripts/translations.py compile            write the .mo files, as building the package does
python scripts/translations.py check              fail on a string that is missing, untranslated or misformatted
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("accounts", "config", "games", "kabale", "leaderboards")
DOMAINS = {"django": (".py", ".html", ".txt"), "djangojs": (".js",)}
LANGUAGE = "da"
HEADER = {
    "Language": LANGUAGE,
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}


def catalogs() -> list[Path]:
    return sorted(path for package in PACKAGES for path in (ROOT / package).rglob("locale/*/LC_MESSAGES/*.po"))


def known_areas() -> list[Path]:
    packages = [ROOT / package for package in PACKAGES]
    return sorted({*packages, *(locale.parent for package in packages for locale in package.rglob("locale"))})


def compile_catalogs() -> None:
    for path in catalogs():
        compiled = path.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime <= path.stat().st_mtime:
            polib.pofile(path).save_as_mofile(str(compiled))


def extract(areas: Sequence[Path]) -> Iterator[tuple[Path, polib.POFile]]:
    """For each catalog of `areas`, the strings that the source has today. A file belongs to the nearest area above."""
    every_area = {*areas, *known_areas()}
    with TemporaryDirectory() as scratch:
        folders = {area: Path(scratch, f"area{number:03}") for number, area in enumerate(areas)}
        for folder in folders.values():
            (folder / "locale").mkdir(parents=True)
        for source in (path for top in (*PACKAGES, "templates") for path in (ROOT / top).rglob("*.*")):
            area = next((parent for parent in source.parents if parent in every_area), ROOT / "config")
            if area in folders and any(source.suffix in suffixes for suffixes in DOMAINS.values()):
                shutil.copy(source, folders[area] / "-".join(source.relative_to(ROOT).parts))
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        for domain in DOMAINS:
            command = [sys.executable, "-m", "django", "makemessages", "-l", LANGUAGE, "-d", domain, "--no-location"]
            subprocess.run([*command, "-v0"], cwd=scratch, env=environment, check=True)
            for area, folder in folders.items():
                name = Path("locale", LANGUAGE, "LC_MESSAGES", f"{domain}.po")
                yield area / name, polib.pofile(folder / name) if (folder / name).exists() else polib.POFile()


def merged(path: Path, wanted: polib.POFile) -> polib.POFile:
    known = {(entry.msgctxt, entry.msgid): entry for entry in (polib.pofile(path) if path.exists() else [])}
    catalog = polib.POFile(wrapwidth=120)
    catalog.metadata = HEADER
    for entry in wanted:
        if old := known.get((entry.msgctxt, entry.msgid)):
            entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural or entry.msgstr_plural
        catalog.append(entry)
    return catalog


def update(areas: Sequence[Path]) -> None:
    for path, wanted in extract(areas):
        if catalog := merged(path, wanted):
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_text(encoding="utf-8") != str(catalog):
                catalog.save(str(path))
            print(f"{path.relative_to(ROOT)}: {len(catalog.untranslated_entries())} to translate")
        else:
            path.unlink(missing_ok=True)


def faults(areas: Sequence[Path]) -> Iterator[str]:
    for path, wanted in extract(areas):
        for entry in merged(path, wanted).untranslated_entries():
            yield f"{path.relative_to(ROOT)}: untranslated: {entry.msgid[:80]!r}"
        if path.exists():
            checked = subprocess.run(["msgfmt", "--check-format", "-o", os.devnull, path], capture_output=True)
            yield from checked.stderr.decode().splitlines()


def main(command: str = "", *named: str) -> int:
    areas = [Path(name).resolve() for name in named] or known_areas()
    if command == "update":
        update(areas)
    elif command == "compile":
        compile_catalogs()
    elif command == "check":
        found = list(faults(areas))
        print("\n".join(found) or "Every string is translated.")
        return bool(found)
    else:
        print(__doc__, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
