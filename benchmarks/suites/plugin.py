"""What loading the plugin adds to mlir-opt on a small file."""

from dataclasses import replace
from pathlib import Path
from typing import Iterator

from harness import Bench, Route, Row

PAYLOAD = Path(__file__).parents[2] / "examples" / "tiled-conv.mlir"


def rows(bench: Bench) -> Iterator[Row]:
    loaded = bench.plugin("").command
    stock = [word for word in loaded if "--load-dialect-plugin" not in word]
    # The difference is a few milliseconds, which takes many runs to see.
    yield replace(bench, repeats=3 * bench.repeats).compare(
        "plugin: loading it, whole process", 1, PAYLOAD,
        Route(loaded, None), Route(stock, None), floor=0.91)
