"""Calibration and the tolerance search. Upstream has neither."""

from typing import Iterator

from harness import Bench, Row
from suites.execution import FORWARD, MODELS

T = "tensor<8xf32>"
CALIBRATE = FORWARD + "transform.calibrate_ranges %f : (!op) -> !op\n"


def search(element: str, rtol: float) -> str:
    return f"""transform.retype_within_tolerance %f from f32 to {element}
      {{rtol = {rtol}}} : (!op) -> !op"""


def planted_chain(count: int) -> str:
    """Exact ops, and in their middle a pair that f16 cannot do."""
    steps = [f"%v{i + 1} = arith.negf %v{i} : {T}" for i in range(count)]
    middle = count // 2
    steps[middle] = f"""%offset = arith.constant dense<1000.0> : {T}
%raised = arith.addf %v{middle}, %offset : {T}
%v{middle + 1} = arith.subf %raised, %offset : {T}"""
    return "\n".join([f"func.func @forward(%v0: {T}) -> {T} {{", *steps,
                      f"return %v{count} : {T}", "}"])


def rows(bench: Bench) -> Iterator[Row]:
    lenet = MODELS / "lenet.mlir"
    quantize = CALIBRATE + search("i8", 0.05)
    yield bench.compare("calibrate_ranges, lenet", 1, lenet,
                        bench.plugin(CALIBRATE))
    yield bench.compare("calibrate and search for i8, lenet", 1, lenet,
                        bench.plugin(quantize))
    yield bench.compare("the same in scalpel-opt", 1, lenet,
                        bench.scalpel_opt(quantize))
    # Every trial compiles a loop nest for each op, so these are small.
    sizes = {min(max(size // 10, 1), 300) for size in bench.sizes}
    for size in sorted(sizes):
        payload = bench.write(planted_chain(size))
        yield bench.compare("calibrate_ranges, one deep chain", size, payload,
                            bench.plugin(CALIBRATE))
        yield bench.compare("retype_within_tolerance, two ops to find", size,
                            payload,
                            bench.plugin(FORWARD + search("f16", 0.01)))
