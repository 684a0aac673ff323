"""Peak memory while retyping 1 GB of dense_resource weights."""

import random
import struct
from typing import Iterator

from harness import Bench, Row
from suites.retype import FUNCTIONS, emitting_bytecode, script, to_bytecode

BLOBS, ROWS, COLUMNS = 16, 16384, 1024
TENSOR = f"tensor<{ROWS}x{COLUMNS}xf32>"


def rows(bench: Bench) -> Iterator[Row]:
    numbers = random.Random(1)
    row = struct.pack(f"<{COLUMNS}f",
                      *(numbers.gauss(0, 1) for _ in range(COLUMNS))).hex()
    source = bench.write("\n".join([
        f"func.func @f(%v0: {TENSOR}) -> {TENSOR} {{",
        *(f"%w{i} = arith.constant dense_resource<w{i}> : {TENSOR}\n"
          f"%v{i + 1} = arith.mulf %v{i}, %w{i} : {TENSOR}"
          for i in range(BLOBS)),
        f"return %v{BLOBS} : {TENSOR}", "}",
        "{-# dialect_resources: {builtin: {"]))
    with source.open("a") as file:
        for i in range(BLOBS):
            file.writelines([", " * (i > 0), f'w{i}: "0x04000000',
                             *[row] * ROWS, '"'])
        file.write("}} #-}")
    retype = bench.plugin(script("from f32 to f16"), FUNCTIONS)
    measured = bench.compare(
        "retype: 1,024 MB of resource weights to f16", BLOBS * ROWS * COLUMNS,
        to_bytecode(source), emitting_bytecode(retype))
    yield measured
    peak, limit = measured.ours.peak_megabytes, 2 * measured.size * 4 / 2**20
    if peak > limit:
        raise RuntimeError(f"retyping took {peak:,.0f} MB, and twice the "
                           f"weights are {limit:,.0f} MB")
