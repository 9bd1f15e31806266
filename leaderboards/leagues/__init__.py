"""Private leagues: the boards and seasons, among friends."""
