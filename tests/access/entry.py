"""One line of the table: a request, and how it ends for the guest, the owner, another player and staff."""

from typing import NamedTuple

SIGN_IN = "to the sign-in page"
ONWARD = "to another page"
OPENS = 101

ALL = (200, 200, 200, 200)
NOBODY = (404, 404, 404, 404)
OWNER = (404, 200, 404, 404)
ACCOUNTS = (SIGN_IN, 200, 200, 200)
ALL_ONWARD = (ONWARD, ONWARD, ONWARD, ONWARD)


class Entry(NamedTuple):
    method: str
    address: str
    outcomes: tuple
    body: dict


def get(address, outcomes):
    return Entry("GET", address, outcomes, {})


def post(address, outcomes, **body):
    return Entry("POST", address, outcomes, body)


def patch(address, outcomes, **body):
    return Entry("PATCH", address, outcomes, body)


def socket(address, outcomes):
    return Entry("SOCKET", address, outcomes, {})
