from hypothesis import given
from hypothesis import strategies as st

from games.engine.score import Score
from leaderboards.scoring import key_of, score_of, shared_ranks

scores = st.builds(Score, st.integers(0, 52), st.integers(0, 10_001), st.integers(0, 5_000))


def as_the_rules_say(score):
    return -score.net, -score.cards_up, score.helps, score.moves


@given(scores, scores)
def test_keys_order_scores_as_the_rules_do(one, other):
    assert (key_of(one) < key_of(other)) == (as_the_rules_say(one) < as_the_rules_say(other))


@given(scores)
def test_a_key_gives_back_its_score_and_fits_a_column(score):
    assert score_of(key_of(score)) == score
    assert 0 <= key_of(score) < 2**63


def test_equal_keys_share_a_rank_and_the_next_is_skipped():
    assert list(shared_ranks([5, 7, 7, 9])) == [1, 2, 2, 4]


def test_a_page_may_begin_in_the_middle_of_a_tie():
    assert list(shared_ranks([7, 7, 9], first_place=51, first_rank=40)) == [40, 40, 53]
