"""Players: guests, accounts, and what they may take with them or have removed."""
