import shutil

import polib
import pytest

from scripts import translations

pytestmark = pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")


def test_the_check_fails_on_a_missing_or_misformatted_translation_and_on_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(translations, "ROOT", tmp_path)
    area = tmp_path / "games"
    (area / "inner" / "locale").mkdir(parents=True)
    (area / "words.py").write_text('_("%(card)s goes up")')
    (area / "inner" / "words.py").write_text('_("a string of another area")')
    assert [fault.partition(": ")[2] for fault in translations.faults([area])] == ["untranslated: '%(card)s goes up'"]

    translations.update([area])
    catalog = polib.pofile(area / "locale/da/LC_MESSAGES/django.po")
    for danish, is_faulty in (("%(kort)s går op", True), ("%(card)s går op", False)):
        catalog[0].msgstr = danish
        catalog.save()
        assert any(translations.faults([area])) == is_faulty
