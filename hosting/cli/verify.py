from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from games.engine.playthrough import IllegalEntryError, replay
from games.formats import Record
from hosting.cli.streams import Answer, answers, file_parser, records_in, write_lines


def main(argv: Sequence[str]) -> int:
    given = file_parser("verify", "Replays each deal's “moves”. Exits with 1 if any log is illegal.").parse_args(argv)
    all_legal = True

    def noted(verdicts: Iterable[Answer]) -> Iterator[Answer]:
        nonlocal all_legal
        for verdict in verdicts:
            all_legal &= verdict["legal"]
            yield verdict

    records = records_in(given.file, given.game)
    write_lines(noted(answers(partial(_verify, given.game), records, given.jobs, batch=50)))
    return 0 if all_legal else 1


def _verify(game: str | None, record: Record) -> Answer:
    deal, log = record.deal(game), record.log()
    try:
        played, error, index = replay(deal, log), None, None
    except IllegalEntryError as refusal:
        played, error, index = refusal.reached, f"move {refusal.index + 1}: {refusal}", refusal.index
    return {
        "id": record.fields.get("id"),
        "legal": error is None,
        "won": error is None and played.won,
        "cards_up": played.position.cards_up,
        "moves": played.score().moves,
        "error": error,
        "index": index,
    }
