"""Reminders by Web Push, for the devices whose players have asked."""
