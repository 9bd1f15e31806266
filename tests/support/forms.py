"""A form as a browser sends it: with the token that its page drew, and sometimes without waiting for the answer."""

import re
from copy import deepcopy

from django.test import Client


def token_on(page):
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]


class Form:
    """A page that `visitor` has open. `action` is where its form goes, if not to the page itself."""

    def __init__(self, visitor, page, action=None, **fields):
        drawn = visitor.client.get(page, follow=True)
        self.client, self.action = visitor.client, action or drawn.request["PATH_INFO"]
        self.fields = {**fields, "csrfmiddlewaretoken": token_on(drawn)}

    def send(self, **changes):
        return self.client.post(self.action, self.fields | changes)

    def send_and_drop(self):
        """The browser never sees this answer, nor its cookies."""
        twin = Client(enforce_csrf_checks=True)
        twin.cookies = deepcopy(self.client.cookies)
        return twin.post(self.action, self.fields)

    def double_tap(self):
        first, second = self.send_and_drop(), self.send()
        assert (second.status_code, second.get("Location")) == (first.status_code, first.get("Location"))
        assert second.content == first.content
        return second
