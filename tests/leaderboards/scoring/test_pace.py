from leaderboards.fair_play import too_fast

MOVES = ["t1-t2"] * 30


def test_a_move_every_half_second_is_human():
    assert not too_fast(MOVES, [(500 * (index + 1), 1) for index in range(30)])


def test_thirty_moves_in_two_seconds_are_not():
    assert too_fast(MOVES, [(2_000, 30)])


def test_waiting_before_the_last_move_does_not_hide_a_fast_start():
    assert too_fast(MOVES, [(2_000, 29), (600_000, 1)])


def test_a_queue_sent_after_being_offline_is_human():
    assert not too_fast(MOVES, [(1_000, 1), (60_000, 14), (60_020, 15)])


def test_no_queue_can_have_been_played_before_its_cards_were_shown():
    assert too_fast(["redeal", *MOVES], [(60_000, 1), (61_000, 30)])
    assert not too_fast(["redeal", *MOVES], [(60_000, 1), (70_000, 30)])


def test_playing_many_cards_up_or_undoing_in_one_gesture_is_human():
    assert not too_fast(["t1-f1"] * 52 + ["undo"] * 52, [(300, 104)])
