from games.engine.messages import _
from games.solvers.aims import with_aim
from tests.support.solving import table_of

REASON = _("the game is won")


def test_the_aim_is_a_card_that_the_move_helps_and_not_just_the_next_to_go_up():
    position = table_of("flower-garden", ["KC QS", "KH", "KS", "KD"])
    assert with_aim(REASON, position, ["t1-t2", "t4-f2", "t1-f1"]).values["aim"] == "KC"
    assert with_aim(REASON, position, ["t1-t2", "t4-f2"]) == REASON


def test_in_the_column_games_the_aim_can_be_an_empty_column():
    position = table_of("flower-garden", ["JS QS", "KH", "KS"])
    assert str(with_aim(REASON, position, ["t1-t2", "t1-t2"], gaps_gain=True)).endswith("empty the column with J♠")
