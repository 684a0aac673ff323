"""Runs the benchmark suites and prints a Markdown table.

A suite is a module in suites/ with `def rows(bench: Bench) -> Iterator[Row]`.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path
from typing import Iterator, Optional

from growth import Growth, measure_growth
from harness import Bench, Measurement, Row
from plot import plot_speedups

SUITES = sorted(path.stem
                for path in (Path(__file__).parent / "suites").glob("*.py")
                if path.stem != "__init__")
COLUMNS = ["Work", "Size", "Rewrite ms", "Upstream", "Ratio", "Floor",
           "Process ms", "Upstream", "Peak MB", "Upstream", "Growth"]


def figures(measured: Optional[Measurement]) -> list[str]:
    if measured is None:
        return ["", "", ""]
    return [f"{measured.rewrite_seconds * 1000:,.1f}",
            f"{measured.process_seconds * 1000:,.0f}",
            f"{measured.peak_megabytes:,.0f}"]


def print_cells(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def find_growth(row: Row, rows: list[Row]) -> Optional[Growth]:
    """Against the same work at a tenth of the size, if `rows` has that."""
    for small in rows:
        if (small.name, 10 * small.size) == (row.name, row.size):
            return measure_growth(small.ours, row.ours)
    return None


def print_row(row: Row, growth: Optional[Growth]) -> None:
    ours, upstream = figures(row.ours), figures(row.upstream)
    print_cells([row.name, f"{row.size:,}", ours[0], upstream[0],
                 f"{row.speedup:.1f}x" if row.speedup else "",
                 f"{row.floor:g}x" if row.floor else "",
                 ours[1], upstream[1], ours[2], upstream[2],
                 str(growth or "")])


def find_misses(row: Row, growth: Optional[Growth]) -> Iterator[str]:
    if row.floor and row.speedup and row.speedup < row.floor:
        yield f"below its floor: {row.name} at {row.size:,}"
    if growth and not growth.is_linear and not row.is_control:
        yield (f"not linear: {row.name} takes {growth.time:.1f}x the time "
               f"and {growth.memory:.1f}x the memory at {row.size:,}")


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
    parser.add_argument("--plot", type=Path, metavar="SVG",
                        help="also draw the ratios that have a floor")
    options = parser.parse_args()
    for name in set(options.suites) - set(SUITES):
        parser.error(f"no suite '{name}'; there are {', '.join(SUITES)}")

    rows: list[Row] = []
    misses: list[str] = []
    print_cells(COLUMNS)
    print_cells(["---"] + ["--:"] * (len(COLUMNS) - 1))
    for name in options.suites or SUITES:
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(options.build, Path(scratch), options.repeats,
                          options.sizes)
            for row in importlib.import_module(f"suites.{name}").rows(bench):
                growth = find_growth(row, rows)
                print_row(row, growth)
                misses += find_misses(row, growth)
                rows.append(row)
    if options.plot:
        options.plot.write_text(plot_speedups(rows))
    for miss in misses:
        print(miss, file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
