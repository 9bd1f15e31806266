"""Forms work behind a proxy that adds `Referrer-Policy: no-referrer`."""

from django.core.handlers.wsgi import WSGIHandler
from playwright.sync_api import expect

from hosting.static import with_static_files
from hosting.wsgi_adapter import WSGIAdapter
from tests.support.account_pages import sign_in
from tests.support.accounts import organiser
from tests.support.serving import running


def test_signing_in_and_the_admins_forms_pass_the_csrf_check(transactional_db, settings, open_page):
    settings.SECURE_REFERRER_POLICY = "no-referrer"
    organiser("Olga")
    with running(WSGIAdapter(with_static_files(WSGIHandler()))) as address:
        page = open_page(base_url=address)
        sign_in(page, "Olga")
        expect(page.get_by_role("heading", level=1)).to_have_text("Olga")
        assert page.goto("/admin/").headers["referrer-policy"] == "no-referrer"
        with page.expect_response(lambda response: response.request.method == "POST") as signing_out:
            page.get_by_role("button", name="Log out").click()
        assert signing_out.value.status < 400
        page.close()
