"""Calibration and the tolerance search. Upstream has neither.

Both compile the payload, and a loop nest for each site would be most of their
time. So the sites of the large payloads are casts and scalar ops.
"""

from typing import Iterator

from harness import Bench, Row
from suites.execution import FORWARD, MODELS, WIDE, wide_return

T = "tensor<8xf32>"


def calibrate(target: str = "%f", samples: int = 256) -> str:
    return f"""transform.calibrate_ranges {target} {{samples = {samples}}}
      : (!op) -> !op\n"""


def search(element: str, rtol: float, target: str = "%f",
           samples: int = 16) -> str:
    return f"""transform.retype_within_tolerance {target} from f32 to {element}
      {{rtol = {rtol}, samples = {samples}}} : (!op) -> !op"""


def cast_chain(count: int) -> str:
    steps = [f"%v{i + 1} = tensor.cast %v{i} : {T} to {T}"
             for i in range(count)]
    return "\n".join([f"func.func @forward(%v0: {T}) -> {T} {{", *steps,
                      f"return %v{count} : {T}", "}"])


def scalar_chain(count: int, planted: bool) -> str:
    """Exact ops, and maybe in their middle a pair that f16 cannot do."""
    steps = [f"%v{i + 1} = arith.negf %v{i} : f32" for i in range(count)]
    middle = count // 2
    if planted:
        steps[middle] = f"""%offset = arith.constant 1000.0 : f32
%raised = arith.addf %v{middle}, %offset : f32
%v{middle + 1} = arith.subf %raised, %offset : f32"""
    return "\n".join([
        "func.func @forward(%x: tensor<f32>) -> tensor<f32> {",
        "%v0 = tensor.extract %x[] : tensor<f32>", *steps,
        f"%y = tensor.from_elements %v{count} : tensor<f32>",
        "return %y : tensor<f32>", "}"])


def tiny_functions(count: int) -> str:
    return "\n".join(
        f"func.func @f{i}(%x: {T}) -> {T} {{ return %x : {T} }}"
        for i in range(count))


def rows(bench: Bench) -> Iterator[Row]:
    lenet = MODELS / "lenet.mlir"
    quantize = FORWARD + calibrate() + search("i8", 0.05)
    yield bench.compare("calibrate_ranges, lenet", 1, lenet,
                        bench.plugin(calibrate(), FORWARD))
    yield bench.compare("calibrate and search for i8, lenet", 1, lenet,
                        bench.plugin(quantize))
    yield bench.compare("the same in scalpel-opt", 1, lenet,
                        bench.scalpel_opt(quantize))
    narrow = search("f16", 0.01)
    for size in bench.sizes:
        casts = bench.write(cast_chain(size))
        exact = bench.write(scalar_chain(size, planted=False))
        for name, payload, body in [
                ("calibrate_ranges, one deep chain", casts,
                 calibrate(samples=16)),
                ("retype_within_tolerance, no op to keep", exact, narrow)]:
            yield bench.compare(name, size, payload,
                                bench.plugin(body, FORWARD))
            yield bench.compare(f"{name}, scalpel-opt", size, payload,
                                bench.scalpel_opt(FORWARD + body))
        yield bench.compare("retype_within_tolerance, two ops to find", size,
                            bench.write(scalar_chain(size, planted=True)),
                            bench.plugin(narrow, FORWARD))
        # The search compiles each function four times.
        for op, count, body in [
                ("calibrate_ranges", size // 10, calibrate("%root", 2)),
                ("retype_within_tolerance", max(size // 100, 1),
                 search("f16", 0.01, "%root", 2))]:
            yield bench.compare(f"{op}, tiny functions", count,
                                bench.write(tiny_functions(count)),
                                bench.plugin(body))
        count = max(size // 50, 1)
        wide = bench.write(wide_return(count))
        for op, body in [
                ("calibrate_ranges", calibrate("%root", 2)),
                ("retype_within_tolerance", search("f16", 0.01, "%root", 2))]:
            yield bench.compare(f"{op}, {WIDE}", count, wide,
                                bench.plugin(body))
