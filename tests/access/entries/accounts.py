from tests.access.entry import ACCOUNTS, ALL, ALL_ONWARD, ONWARD, SIGN_IN, get, post

GUESTS = (200, ONWARD, ONWARD, ONWARD)
ACCOUNTS_ONWARD = (SIGN_IN, ONWARD, ONWARD, ONWARD)
OWNER_OF_IT = (SIGN_IN, 200, 404, 404)
OWNER_ONWARD = (SIGN_IN, ONWARD, 404, 404)
STAFF = (SIGN_IN, 403, 403, 200)
MID_SIGN_IN = (SIGN_IN, ONWARD, ONWARD, ONWARD)
MOVED = (301, 301, 301, 301)
TURNED_OFF = (SIGN_IN, 403, 403, 403)

ENTRIES = [
    get("/privacy/", ALL),
    get("/accounts/", ACCOUNTS),
    get("/accounts/name/", ACCOUNTS),
    post("/accounts/name/", ACCOUNTS_ONWARD, name="Another"),
    post("/accounts/name/accept/", ACCOUNTS_ONWARD),
    post("/accounts/visibility/", ACCOUNTS_ONWARD),
    get("/accounts/delete/", ALL),
    post("/accounts/delete/", (ONWARD, 200, 200, 200), password="wrong"),
    get("/accounts/sessions/", ACCOUNTS),
    post("/accounts/sessions/{device}/end/", OWNER_ONWARD),
    get("/accounts/tokens/", ACCOUNTS),
    post("/accounts/tokens/", ACCOUNTS, label="Another"),
    post("/accounts/tokens/{token}/revoke/", OWNER_ONWARD),
    # The organiser's
    get("/accounts/organiser/", STAFF),
    post("/accounts/organiser/", STAFF, label="Another", places="1"),
    post("/accounts/organiser/invitations/{invitation}/withdraw/", (SIGN_IN, 403, 403, ONWARD)),
    get("/accounts/organiser/reset-link/", STAFF),
    post("/accounts/organiser/reset-link/", STAFF, name="Oline"),
    get("{invitation_link}", ALL_ONWARD),
    get("/accounts/invitation/unknown/", (410, ONWARD, ONWARD, ONWARD)),
    # Coming and going
    get("/accounts/signup/", GUESTS),
    get("/accounts/login/", GUESTS),
    get("/accounts/login/code/confirm/", MID_SIGN_IN),
    get("/accounts/logout/", (ONWARD, 200, 200, 200)),
    post("/accounts/logout/", ALL_ONWARD),
    get("/accounts/inactive/", ALL),
    get("/accounts/reauthenticate/", ACCOUNTS),
    get("/accounts/reauthenticate/code/", TURNED_OFF),
    get("/accounts/reauthenticate/code/confirm/", TURNED_OFF),
    # Addresses and passwords
    get("/accounts/email/", ACCOUNTS),
    get("/accounts/confirm-email/", ALL),
    get("/accounts/confirm-email/{confirmation}/", ALL),
    get("/accounts/password/change/", ACCOUNTS),
    get("/accounts/password/set/", ACCOUNTS_ONWARD),
    get("/accounts/password/reset/", ALL),
    get("/accounts/password/reset/done/", ALL),
    get("{reset_link}", ALL_ONWARD),
    get("/accounts/password/reset/key/done/", ALL),
    # Second factors, which only the owner has
    get("/accounts/2fa/", ACCOUNTS),
    get("/accounts/2fa/authenticate/", MID_SIGN_IN),
    get("/accounts/2fa/reauthenticate/", (SIGN_IN, 200, ONWARD, ONWARD)),
    get("/accounts/2fa/totp/activate/", (SIGN_IN, ONWARD, 200, 200)),
    get("/accounts/2fa/totp/deactivate/", OWNER_OF_IT),
    get("/accounts/2fa/recovery-codes/", OWNER_OF_IT),
    get("/accounts/2fa/recovery-codes/download/", OWNER_OF_IT),
    get("/accounts/2fa/recovery-codes/generate/", ACCOUNTS),
    get("/accounts/2fa/webauthn/", ACCOUNTS),
    get("/accounts/2fa/webauthn/add/", ACCOUNTS),
    get("/accounts/2fa/webauthn/login/", MID_SIGN_IN),
    get("/accounts/2fa/webauthn/reauthenticate/", (SIGN_IN, 200, ONWARD, ONWARD)),
    get("/accounts/2fa/webauthn/keys/{passkey}/edit/", OWNER_OF_IT),
    post("/accounts/2fa/webauthn/keys/{passkey}/edit/", OWNER_ONWARD, name="Another"),
    post("/accounts/2fa/webauthn/keys/{passkey}/remove/", OWNER_ONWARD),
    # The provider
    get("/accounts/3rdparty/", ACCOUNTS),
    get("/accounts/3rdparty/signup/", (SIGN_IN,) * 4),
    get("/accounts/3rdparty/login/cancelled/", ALL),
    get("/accounts/3rdparty/login/error/", (401,) * 4),
    get("/accounts/social/connections/", MOVED),
    get("/accounts/social/signup/", MOVED),
    get("/accounts/social/login/cancelled/", MOVED),
    get("/accounts/social/login/error/", MOVED),
    get("/accounts/oidc/sso/login/", ALL),
    get("/accounts/oidc/sso/login/callback/?code=guessed&state=guessed", (401,) * 4),
    post("/accounts/oidc/sso/logout/", ALL_ONWARD),
    get("/accounts/oidc/sso/logout/callback/", ALL_ONWARD),
    get("/accounts/oidc/sso/logout/backchannel/", (405,) * 4),
]
