"""The parts of the table. Each is a function from `Options` to rows, and runs in a process of its own."""

from collections.abc import Callable, Iterable
from pkgutil import resolve_name

from benchmarks.solvers.rows import Options, Row

# Named, not imported, so that a section's memory is its own.
SECTIONS = {
    "deciding": "fan_deciding:against_peer",
    "shuffles": "fan_deciding:shuffles",
    "par": "fan_deciding:par",
    "fan": "fan_tips:fan",
    "calculation": "calculation:fresh",
    "calculation-mid-game": "calculation:mid_game",
    "calculation-bare": "calculation:bare",
    "calculation-grades": "calculation:grades",
    "calculation-known": "calculation:stock_known",
    "la-belle-lucie": "fan_tips:la_belle_lucie",
    "trefoil": "fan_tips:trefoil",
    "redeals-known": "fan_deciding:whole_deals",
    "grandfathers-clock": "columns:grandfathers_clock",
    "flower-garden": "columns:flower_garden",
    "flower-garden-deciding": "columns:deciding",
    "dailies": "dailies:making",
    "house": "house:order",
}


def measure(section: str, options: Options) -> list[Row]:
    rows: Callable[[Options], Iterable[Row]] = resolve_name(f"benchmarks.solvers.{SECTIONS[section]}")
    return list(rows(options))
