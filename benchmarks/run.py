"""Runs the benchmark suites and prints a Markdown table.

A suite is a module in suites/ with `def rows(bench: Bench) -> Iterator[Row]`.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path
from typing import Optional

from harness import Bench, Measurement, Row

SUITES = sorted(path.stem
                for path in (Path(__file__).parent / "suites").glob("*.py")
                if path.stem != "__init__")
COLUMNS = ["Work", "Size", "Rewrite ms", "Upstream", "Ratio", "Floor",
           "Process ms", "Upstream", "Peak MB", "Upstream"]


def figures(measured: Optional[Measurement]) -> list[str]:
    if measured is None:
        return ["", "", ""]
    return [f"{measured.rewrite_seconds * 1000:,.1f}",
            f"{measured.process_seconds * 1000:,.0f}",
            f"{measured.peak_megabytes:,.0f}"]


def print_cells(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_row(row: Row) -> None:
    ours, upstream = figures(row.ours), figures(row.upstream)
    print_cells([row.name, f"{row.size:,}", ours[0], upstream[0],
                 f"{row.speedup:.1f}x" if row.speedup else "",
                 f"{row.floor:g}x" if row.floor else "",
                 ours[1], upstream[1], ours[2], upstream[2]])


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE",
                        help=f"any of {', '.join(SUITES)}; all by default")
    parser.add_argument("--build", type=Path, required=True,
                        help=argparse.SUPPRESS)
    parser.add_argument("--repeats", type=int, default=3,
                        help="runs of each command; the best one counts")
    parser.add_argument("--sizes", type=int, nargs="+",
                        default=[100, 10_000, 100_000],
                        help="numbers of sites")
    options = parser.parse_args()
    for name in set(options.suites) - set(SUITES):
        parser.error(f"no suite '{name}'; there are {', '.join(SUITES)}")

    short = []
    print_cells(COLUMNS)
    print_cells(["---"] + ["--:"] * (len(COLUMNS) - 1))
    for name in options.suites or SUITES:
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(options.build, Path(scratch), options.repeats,
                          options.sizes)
            for row in importlib.import_module(f"suites.{name}").rows(bench):
                print_row(row)
                if row.floor and row.speedup < row.floor:
                    short.append(row)
    for row in short:
        print(f"below its floor: {row.name} at {row.size:,}", file=sys.stderr)
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
