"""`kabale manage`: Django's commands, from an installed package."""

from django.core.management import execute_from_command_line

from hosting.starting import plain_failures, set_up


def main(argv: list[str]) -> int:
    set_up()
    with plain_failures():
        execute_from_command_line(["kabale manage", *argv])
    return 0
