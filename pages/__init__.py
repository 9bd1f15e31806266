"""Pages about the site as a whole, and what every page shares."""
