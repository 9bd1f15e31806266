"""A site on which the owner has one of everything, and the four who try its routes."""

from allauth.account.models import EmailConfirmationHMAC
from allauth.mfa.webauthn.internal.auth import WebAuthn
from allauth.usersessions.models import UserSession
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.contenttypes.models import ContentType
from fido2 import cose, webauthn

from accounts.links import reset_path
from accounts.models import Invitation, Player
from accounts.services import invitations
from accounts.services.tokens import issue_token
from bulletins.reminders.push import signing_key
from leaderboards.profiles.sharing import token_for
from races.models import Tournament
from tests.support.accounts import add_authenticator_app, close, member, organiser, reauthenticate
from tests.support.chats import SLACK
from tests.support.playing import Visitor
from tests.support.social import Group, make_league
from tests.support.tournaments import Cup

NAMES = ["Oline", "Mikkel", "Birk", "Hedvig", "Stine"]
LEAGUE, TOKEN_LABEL, ADDRESS = "Third Floor", "Night solver", "oline@example.org"


class World:
    """`visitors` are the four by role, and `things` fill the braces in an entry. Mikkel is in the owner's league."""

    def __init__(self, dailies):
        owner, mate, guest = member("Oline", ADDRESS), member("Mikkel"), Visitor()
        self.visitors = {"guest": guest, "owner": owner, "other": member("Birk"), "staff": organiser("Stine")}
        for role in ("owner", "other", "staff"):
            reauthenticate(self.visitors[role])
        guest.start("fan")
        signing_key()  # as the worker does when it first starts
        member("Hedvig", profile_is_public=False)
        self.things = _account(owner.player, mate.player) | _games(owner, dailies) | _company(owner, mate)


def _account(owner, mate):
    add_authenticator_app(owner)
    issue_token(owner, TOKEN_LABEL)
    unconfirmed = mate.emailaddress_set.create(email="mikkel@example.org")
    return {
        "owner": owner.pk,
        "players": ContentType.objects.get_for_model(Player).pk,
        "device": UserSession.objects.get(user=owner).pk,
        "token": owner.tokens.get().pk,
        "passkey": WebAuthn.add(owner, "Phone", _credential()).instance.pk,
        "invitation_link": invitations.invite("The office", 5),
        "invitation": Invitation.objects.get().pk,
        "reset_link": reset_path(mate),
        "confirmation": EmailConfirmationHMAC(unconfirmed).key,
    }


def _games(owner, dailies):
    closed = owner.win(dailies["trefoil"])
    close(dailies["trefoil"])
    won, playing = owner.win(dailies["fan"]), owner.start("calculation")
    puzzle = owner.post("/puzzles/next", {"game": "trefoil"}).json()
    return {
        "puzzle": puzzle["id"],
        "puzzle_move": puzzle["legal"][0],
        "day": won["day"],
        "closed": closed["id"],
        "won": won["id"],
        "playing": playing["id"],
        "shared": token_for(owner.player.attempts.get(pk=won["id"]).pk),
    }


def _company(owner, mate):
    league = make_league(owner, mate, name=LEAGUE)
    raced, racing = Group(owner, mate).finish(), Group(owner, mate)
    racing.begin()
    league_lobby, lobby = Group(owner, mate, league=league["id"]), Group(owner, mate)
    cup, league_cup = Cup(owner, mate), Cup(owner, mate, league=league["id"], weekly=True)
    owner.post(f"/leagues/{league['id']}/chat", {"url": SLACK})
    return {
        "cup": cup.id,
        "league_cup": league_cup.id,
        "series": Tournament.objects.get(pk=league_cup.id).series,
        "soon": cup.seen_by()["starts_at"],
        "wall": owner.post(f"/leagues/{league['id']}/wall", {"qr": True}).json()["url"].split("/")[-2],
        "league": league["id"],
        "invite": league["invite"],
        "lobby": lobby.id,
        "mates_seat": lobby.seen_by(mate)["seat"],
        "league_lobby": league_lobby.id,
        "racing": racing.id,
        "racing_seat": racing.seen_by(mate)["seat"],
        "raced": raced.id,
        "raced_seat": raced.seen_by(mate)["seat"],
    }


def _credential():
    key = cose.ES256.from_cryptography_key(ec.generate_private_key(ec.SECP256R1()).public_key())
    attested = webauthn.AttestedCredentialData.create(bytes(16), b"phone", key)
    data = webauthn.AuthenticatorData.create(bytes(32), webauthn.AuthenticatorData.FLAG.AT, 0, attested)
    response = webauthn.AuthenticatorAttestationResponse(
        client_data=webauthn.CollectedClientData.create("webauthn.create", b"challenge", "http://localhost"),
        attestation_object=webauthn.AttestationObject.create("none", data, {}),
    )
    return dict(webauthn.RegistrationResponse(raw_id=b"phone", response=response))
