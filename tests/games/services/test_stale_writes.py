"""The bad interleavings, forced: each request has read the attempt before the other writes."""

import pytest

from games.models import Attempt
from games.services import closing, playing, starting
from games.signals import attempt_finished
from tests.support.playing import Visitor


@pytest.fixture
def tabs(dailies):
    """One attempt at Calculation with a card in hand, read twice."""
    visitor = Visitor().sign_up()
    visitor.play(visitor.start("calculation"), "turn")
    return Attempt.objects.get(), Attempt.objects.get()


@pytest.fixture
def results():
    announced = []

    def note(attempt, **_more):
        announced.append(attempt.log)

    attempt_finished.connect(note)
    yield announced
    attempt_finished.disconnect(note)


def test_the_second_of_two_different_moves_is_told_the_first(tabs):
    playing.append(tabs[0], 1, ["h-w1"])
    with pytest.raises(playing.OutOfStepError) as refusal:
        playing.append(tabs[1], 1, ["h-w2"])
    assert refusal.value.attempt.log == Attempt.objects.get().log == "turn h-w1"


def test_the_same_end_twice_is_stored_and_announced_once(tabs, results):
    assert [playing.append(tab, 1, ["resign"]).status for tab in tabs] == ["ended", "ended"]
    assert results == ["turn resign"]
    assert len(Attempt.objects.get().appends) == 2


def test_a_move_does_not_wipe_out_a_tip_given_meanwhile(tabs):
    playing.give_tip(tabs[0], 1)
    assert playing.append(tabs[1], 1, ["h-w1"]).helps == Attempt.objects.get().helps == 1


def test_the_same_tip_in_two_tabs_costs_one_help(tabs):
    assert [playing.give_tip(tab, 1)[1].helps for tab in tabs] == [1, 1]


def test_a_tip_that_a_move_overtook_costs_nothing(tabs):
    playing.append(tabs[0], 1, ["h-w1"])
    with pytest.raises(playing.OutOfStepError):
        playing.give_tip(tabs[1], 1)
    assert Attempt.objects.get().tips == []


def test_the_close_scores_a_move_that_arrived_just_before_it(tabs, results, time_machine):
    playing.append(tabs[0], 1, ["h-w1"])
    time_machine.move_to(tabs[0].closes_at)
    assert playing.as_of_now(tabs[1]).moves == 1
    closing.close_days()
    assert results == ["turn h-w1"]


def test_a_start_that_loses_to_another_returns_the_winners_attempt(tabs, monkeypatch):
    answers = iter([lambda *_key: None, starting.ranked_attempt])
    monkeypatch.setattr(starting, "ranked_attempt", lambda *key: next(answers)(*key))
    assert starting.start_daily(tabs[0].player, "calculation") == (tabs[0], False)


def test_a_result_rests_on_the_log_and_not_on_the_checkpoint(tabs):
    attempt = tabs[0]
    attempt.checkpoint["position"]["piles"]["f1"] += attempt.deal.stock[1:9]
    assert playing.append(attempt, 1, ["resign"]).cards_up == 4
