"""How the site runs: its processes, what stands in front of the views, and what it tells an operator."""
