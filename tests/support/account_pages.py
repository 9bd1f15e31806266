"""The account pages in Chromium, by their fields' names, so in either language."""

from tests.support.playing import PASSWORD


def send(page, **fields):
    """Fills in a form and presses Enter in it."""
    for name, value in fields.items():
        page.fill(f"input[name={name}]:visible", value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def press(page, selector):
    with page.expect_navigation():
        page.locator("main").locator(selector).first.click()


def sign_up(page, name, email=""):
    page.goto("/accounts/signup/?next=/accounts/")
    send(page, username=name, email=email, password1=PASSWORD, password2=PASSWORD)


def sign_in(page, name, password=PASSWORD):
    page.goto("/accounts/login/?next=/accounts/")
    send(page, login=name, password=password)


def sign_out(page):
    page.goto("/accounts/logout/?next=/accounts/login/")
    press(page, "button")


def plug_in_authenticator(page):
    """Chromium's virtual one, which says yes to everything."""
    session = page.context.new_cdp_session(page)
    session.send("WebAuthn.enable")
    able = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    options = {"protocol": "ctap2", "transport": "internal", **able}
    session.send("WebAuthn.addVirtualAuthenticator", {"options": options})
