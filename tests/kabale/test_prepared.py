from datetime import date, datetime, timedelta
from uuid import UUID, uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.moves import read_log
from games.models import Attempt, Status
from kabale.prepared import Lookup, Prepared, update_rows
from tests.support.playing import Visitor

ATTEMPT = Lookup(Attempt, related="daily", pk=UUID)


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
    lookup = Lookup(Attempt, related="daily", defer=["daily__seed"], mode=str, ranked=True, game=str)
    Visitor().start("fan")
    with django_assert_num_queries(2):
        assert values_of(lookup.find("daily", "fan").daily) == values_of(dailies["fan"])


def test_values_find_their_places_among_a_querys_constants_and_may_be_used_twice(dailies):
    def build(moment, day, game, least):
        attempts = Attempt.objects.filter(status=Status.PLAYING, started_at__lte=moment, daily__day=day)
        return attempts.filter(game=game, daily__game=game, cards_up__gte=least).values_list("pk", "started_at")

    query, now, day = Prepared(build, datetime, date, str, int), timezone.now(), dailies["fan"].day
    for game in ("fan", "trefoil"):
        Visitor().start(game)
    later = now + timedelta(hours=1)
    cases = [(later, day, "fan", 0), (later, day, "trefoil", 4), (now, day, "fan", 0), (later, day, "fan", 1)]
    found = [list(map(tuple, query.rows(*values))) for values in cases]
    assert found == [list(build(*values)) for values in cases]
    assert list(map(len, found)) == [1, 1, 0, 0]


def test_a_value_that_would_be_lost_or_is_not_expected_is_an_error(db):
    with pytest.raises(TypeError, match="as it is"):
        Prepared(lambda least: Attempt.objects.filter(moves=least + 1).values_list("pk"), int).rows(1)
    with pytest.raises(ValueError, match="zip"):
        ATTEMPT.find(uuid4(), uuid4())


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
