import shutil

import polib
import pytest

from scripts import translations

pytestmark = pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")


def test_the_check_fails_on_a_missing_or_misformatted_translation_and_on_nothing_else(tmp_path, monkeypatch):
    folder = tmp_path / "kabale/locale/da/LC_MESSAGES"
    shutil.copytree(translations.ROOT / "kabale/locale", tmp_path / "kabale/locale")
    monkeypatch.setattr(translations, "ROOT", tmp_path)
    monkeypatch.setattr(translations, "SOURCES", ("kabale",))
    (tmp_path / "kabale/words.py").write_text('_("%(card)s flies off")')
    (tmp_path / "kabale/words.js").write_text('gettext("Undo")')
    assert [fault.partition(": ")[2] for fault in translations.faults()] == ["untranslated: '%(card)s flies off'"]

    translations.update()
    catalog = polib.pofile(folder / "django.po")
    for danish, is_faulty in (("%(kort)s flyver væk", True), ("%(card)s flyver væk", False)):
        catalog[0].msgstr = danish
        catalog.save()
        assert any(translations.faults()) == is_faulty
