"""The competition: boards, seasons, streaks and their moderation, all derived from stored logs."""
