"""The card table and the page on which it stands."""
