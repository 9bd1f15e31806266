"""A finished game as a short text, a link and a preview card. None of them names a card or a move."""
