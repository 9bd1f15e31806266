"""A backup's bytes, as lines and as tables."""

import gzip
import json


def lines_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup).splitlines()]


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())


def tables_of(backup):
    """Each table's rows as dictionaries, in an order that no database chose."""
    tables = {}
    for line in lines_of(backup)[1:-1]:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["table"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return {name: sorted(rows, key=lambda row: json.dumps(row, sort_keys=True)) for name, rows in tables.items()}


def without_first_row(backup, table):
    lines = lines_of(backup)
    del lines[[line.get("table") if isinstance(line, dict) else None for line in lines].index(table) + 1]
    return packed(lines)
