"""rcssmin takes the spaces out of a `url("…")`, and inside `@container` the one before a colon.

scripts/check-minified.js does the same for the scripts.
"""

from pathlib import Path

from django.contrib.staticfiles import finders

from hosting.static import minified

# A value with var() in it is kept as it was written, so only the spaces in quotes and selectors are compared.
RULES = """(text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    const selectors = (rule) => [rule.selectorText ?? "", ...[...(rule.cssRules ?? [])].flatMap(selectors)];
    return [...sheet.cssRules].map((rule) => [rule.cssText.replace(/("[^"]*")|\\s+/g, "$1"), selectors(rule)]);
}"""


def test_every_stylesheet_has_the_same_rules_once_it_is_minified(open_page):
    listed = [found for finder in finders.get_finders() for found in finder.list(["admin"])]
    sheets = [Path(storage.path(name)) for name, storage in listed if name.endswith(".css")]
    assert "site.css" in [sheet.name for sheet in sheets]
    page = open_page()
    for sheet in sheets:
        source, small = sheet.read_bytes(), minified(sheet)
        assert len(small) < len(source)
        assert page.evaluate(RULES, small.decode()) == page.evaluate(RULES, source.decode()), sheet
