"""Search, Tips, grades and reviews: pure, on top of the engine. Each family of games has a package."""
