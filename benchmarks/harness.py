"""Times commands and compares Scalpel's with upstream's."""

import json
import os
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator, Optional, Sequence

INTERPRETER = "InterpreterPass"
INTERPRET = "--transform-interpreter"
# A command that takes longer is not repeated.
SLOW_SECONDS = 2
# A ratio that is held to a floor gets this many times the runs.
FLOOR_FACTOR = 4


@dataclass(frozen=True)
class Route:
    """One way to do a job: a tool and its options, without the payload."""

    command: Sequence[str]
    # The passes whose time is the rewrite time. None: the whole process.
    passes: Optional[Sequence[str]] = (INTERPRETER,)


@dataclass(frozen=True)
class Run:
    """The figures of one process."""

    rewrite_seconds: float
    # What the interpreter takes of that to find a script and run its set-up.
    setup_seconds: float
    process_seconds: float
    peak_megabytes: float


@dataclass
class Measurement:
    """The runs of one route on one payload."""

    route: Route
    payload: Path
    runs: list[Run] = field(default_factory=list)

    def run_again(self) -> None:
        self.runs.append(_run_once(self.route, self.payload))

    @property
    def rewrite_seconds(self) -> float:
        return min(run.rewrite_seconds for run in self.runs)

    @property
    def process_seconds(self) -> float:
        return min(run.process_seconds for run in self.runs)

    @property
    def peak_megabytes(self) -> float:
        return min(run.peak_megabytes for run in self.runs)


@dataclass(frozen=True)
class Row:
    """One line of the report."""

    name: str
    size: int
    ours: Measurement
    upstream: Optional[Measurement] = None
    # The least acceptable ratio of upstream's rewrite time to ours.
    floor: Optional[float] = None
    # Whether it times upstream's code alone, to show what that contributes.
    is_control: bool = False

    @property
    def speedup(self) -> Optional[float]:
        if self.upstream is None:
            return None
        return self.upstream.rewrite_seconds / self.ours.rewrite_seconds


@dataclass
class Bench:
    """Makes routes and measures them. A suite is a function of this."""

    build: Path
    scratch: Path
    repeats: int
    # The numbers of sites at which suites measure growth.
    sizes: Sequence[int]
    files: int = field(default=0, init=False)

    def write(self, text: str) -> Path:
        """Saves a payload or a script."""
        self.files += 1
        path = self.scratch / f"{self.files}.mlir"
        path.write_text(text)
        return path

    def script(self, body: str, setup: str = "") -> Path:
        """Saves a script. `body` sees the payload as %root, !op, and the
        handles that `setup` makes."""
        return self.write(
            "!op = !transform.any_op\n"
            "module attributes {transform.with_named_sequence} {\n"
            + "".join(f"transform.named_sequence @{name}("
                      "%root: !op {transform.readonly}) {\n"
                      f"{ops}\ntransform.yield\n}}\n"
                      for name, ops in [("__transform_main", setup + body),
                                        ("setup", setup)])
            + "}\n")

    def plugin(self, body: str, setup: str = "") -> Route:
        """A script in stock mlir-opt, with the plugin loaded."""
        return Route([
            "mlir-opt",
            f"--load-dialect-plugin={self.build}/lib/ScalpelPlugin.so",
            "--transform-preload-library="
            f"transform-library-paths={self.script(body, setup)}", INTERPRET])

    def scalpel_opt(self, body: str) -> Route:
        """A script in scalpel-opt, timed as a whole process."""
        return Route([f"{self.build}/bin/scalpel-opt",
                      f"--script={self.script(body)}"], None)

    def measure(self, route: Route, payload: Path) -> Measurement:
        """Runs `route` on `payload`, single-threaded."""
        return self._measure_in_turns([route], payload, self.repeats)[0]

    def compare(self, name: str, size: int, payload: Path, ours: Route,
                upstream: Optional[Route] = None,
                floor: Optional[float] = None) -> Row:
        """Measures both routes on one payload."""
        best = self._measure_in_turns(
            [ours, upstream] if upstream else [ours], payload,
            self.repeats * (FLOOR_FACTOR if floor else 1))
        return Row(name, size, best[0], best[1] if upstream else None, floor)

    def show_driver(self, name: str, size: int, payload: Path,
                    pattern_set: str) -> Iterator[Row]:
        """Tells a pattern set's share from that of upstream's driver."""
        script = "transform.apply_patterns to {} {{ {} }} : !op".format
        functions = ('%functions = transform.structured.match '
                     'ops{["func.func"]} in %root : (!op) -> !op\n')
        yield self.compare(
            f"{name}, on each function", size, payload,
            self.plugin(script("%functions", pattern_set), functions))
        empty = self.measure(self.plugin(script("%root", "")), payload)
        yield Row(f"{name}: upstream's driver alone", size, empty,
                  is_control=True)

    def _measure_in_turns(self, routes: Sequence[Route], payload: Path,
                          repeats: int) -> list[Measurement]:
        """Taking turns exposes each route to the same drift of the machine."""
        measurements = [Measurement(route, payload) for route in routes]
        for _ in range(repeats):
            for each in measurements:
                if not each.runs or each.process_seconds < SLOW_SECONDS:
                    each.run_again()
        return measurements


def _pass_seconds(entries: Any, passes: Sequence[str]) -> Iterator[float]:
    for entry in entries:
        if entry.get("name") in passes:
            yield entry["wall"]["duration"]
        yield from _pass_seconds(entry.get("passes", []), passes)


def _run_once(route: Route, payload: Path) -> Run:
    # The verifier would count as part of the pass before it.
    command = [*route.command, str(payload), "-o", os.devnull,
               "--mlir-disable-threading", "--verify-each=false",
               "--mlir-timing", "--mlir-output-format=json"]
    has_setup = route.passes == (INTERPRETER,)
    if has_setup:
        # The first pass of a process is slower, so the second one counts.
        at = command.index(INTERPRET)
        command[at:at] = [f"{INTERPRET}=entry-point=setup"] * 2
    # A child of this process would count this one's memory as its own.
    start = time.perf_counter()
    process = subprocess.run(["time", "--format=\\n%M", *command], text=True,
                             stderr=subprocess.PIPE)
    seconds = time.perf_counter() - start
    report, _, kilobytes = process.stderr.rstrip().rpartition("\n")
    if process.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{report}")
    megabytes = int(kilobytes) / 1024
    if route.passes is None:
        return Run(seconds, 0, seconds, megabytes)
    entries = json.loads("[" + ("\n" + report).rpartition("\n[\n")[2])
    times = list(_pass_seconds(entries, route.passes))
    if not times:
        raise RuntimeError(f"no time for {route.passes} in:\n{report}")
    first, setup = (times.pop(0), times.pop(0)) if has_setup else (0, 0)
    # MLIR reports whole tenths of a millisecond.
    rewrite = max(sum(times), 1e-4)
    return Run(rewrite, setup, seconds - first - setup, megabytes)
