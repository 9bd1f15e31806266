from tests.support.boards import clock, daily, staff  # noqa: F401
