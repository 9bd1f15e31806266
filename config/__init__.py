"""The site as a whole: its settings, addresses, processes and command line."""
