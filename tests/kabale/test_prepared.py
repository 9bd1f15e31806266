from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.moves import read_log
from games.models import Attempt, Status
from kabale.prepared import Lookup, update_rows
from tests.support.playing import Visitor

ATTEMPT = Lookup(Attempt, related="daily", pk=uuid4())


def values_of(row):
    return row and [getattr(row, field.attname) for field in row._meta.concrete_fields]


@pytest.mark.parametrize("mode", ["daily", "practice"])
def test_a_lookup_gives_what_the_orm_gives_in_one_query(dailies, mode, django_assert_num_queries):
    stored = Attempt.objects.select_related("daily").get(pk=Visitor().start("fan", mode)["id"])
    with django_assert_num_queries(1):
        found = ATTEMPT.find(stored.pk)
        assert (values_of(found), values_of(found.daily)) == (values_of(stored), values_of(stored.daily))
    assert ATTEMPT.find(uuid4()) is None


def test_a_deferred_column_is_read_when_it_is_asked_for(dailies, django_assert_num_queries):
    lookup = Lookup(Attempt, related="daily", defer=["daily__seed"], mode="any", ranked=True, game="any")
    Visitor().start("fan")
    with django_assert_num_queries(2):
        assert values_of(lookup.find("daily", "fan").daily) == values_of(dailies["fan"])


def test_an_update_stores_each_kind_of_value_in_the_matching_row_only(dailies):
    mine, other = (Attempt.objects.get(pk=Visitor().start("fan")["id"]) for _ in range(2))
    changes = {"log": "it's 100%s", "tips": [[1, 2]], "ended_at": timezone.now(), "status": Status.WON, "cards": None}
    assert update_rows(Attempt, {"id": mine.pk, "revision": 1}, changes) == 0
    assert update_rows(Attempt, {"id": mine.pk, "revision": 0}, changes) == 1
    assert Attempt.objects.values(*changes).get(pk=mine.pk) == changes
    assert values_of(Attempt.objects.get(pk=other.pk)) == values_of(other)


@pytest.mark.parametrize("signed_up", [False, True])
def test_every_move_before_the_last_takes_three_queries(dailies, signed_up):
    visitor = Visitor().sign_up() if signed_up else Visitor()
    attempt, counts = visitor.start("fan"), set()
    for entry in [attempt["legal"][0], "undo", *read_log(dailies["fan"].solution)[:-1]]:
        with CaptureQueriesContext(connection) as queries:
            attempt = visitor.play(attempt, entry)
        counts.add(len(queries))
    assert counts == {3}
