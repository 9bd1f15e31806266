"""The rush for ten minutes, and what it does to each process's memory."""

import asyncio
from statistics import median

from benchmarks.load.bench import Bench, Row
from benchmarks.load.crowd import Crowd

SAMPLES = 50
MOST_GROWTH = 0.05


async def measure(bench: Bench) -> list[Row]:
    crowd = Crowd(bench, seconds=bench.scaled(600, least=4))
    processes = {"web": crowd.web, "sockets": crowd.sockets, "worker": crowd.worker, "beat": crowd.beat}
    samples: dict[str, list[float]] = {name: [] for name in processes}
    async with crowd.gathered():
        playing = asyncio.create_task(crowd.play())
        for _ in range(SAMPLES):
            await asyncio.sleep(crowd.seconds / SAMPLES)
            for name, process in processes.items():
                samples[name].append(await asyncio.to_thread(process.memory_bytes) / 1e6)
        await playing
    tenth = SAMPLES // 10
    # In the first tenth, threads and pools are still filling.
    sizes = {name: (median(mb[tenth : 2 * tenth]), median(mb[-tenth:])) for name, mb in samples.items()}
    shown = ", ".join(f"{name} {early:.0f} → {late:.0f} MB" for name, (early, late) in sizes.items())
    return [
        Row(
            f"{crowd.seats:,} players and {crowd.audience:,} watchers for {crowd.seconds} s",
            f"{shown}; {crowd.errors} errors in {len(crowd.moves.seconds):,} moves",
            f"flat memory: under {MOST_GROWTH:.0%} more in the last tenth of the run than in the second",
            not crowd.errors and all(late < early * (1 + MOST_GROWTH) for early, late in sizes.values()),
        )
    ]
