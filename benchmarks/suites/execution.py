"""Running a payload, beside lowering and running it by hand."""

import subprocess
from pathlib import Path
from typing import Callable, Iterator

from harness import Bench, Route, Row

MODELS = Path(__file__).parents[2] / "examples" / "models"
LOWER = """mlir-opt "$1" --convert-elementwise-to-linalg \
--one-shot-bufferize='bufferize-function-boundaries \
function-boundary-type-conversion=identity-layout-map' \
--convert-linalg-to-loops --expand-strided-metadata --lower-affine \
--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts"""
FORWARD = """%f = transform.structured.match attributes {sym_name = "forward"}
  in %root : (!op) -> !op
"""
SCALARS, TENSORS = "a chain of scalars", "a chain of tensors"
TINY, WIDE = "tiny functions", "one return of all"
MEASURE = "transform.measure_runtime %root : (!op) -> !transform.any_param"


def check(target: str) -> str:
    return f"""transform.check_equivalence {target}
      : (!op) -> !transform.any_param {{ ^bb0(%g: !op): }}"""


def by_hand_twice() -> Route:
    folder = subprocess.check_output(["llvm-config", "--libdir"], text=True)
    libraries = ",".join(f"{folder.strip()}/libmlir_{name}.so"
                         for name in ["runner_utils", "c_runner_utils"])
    once = f'{LOWER} | mlir-runner -entry-point-result=void -shared-libs="$0"'
    return Route(["bash", "-eo", "pipefail", "-c",
                  f"for _ in before after; do {once}; done >/dev/null",
                  libraries], None)


def whole_process(route: Route) -> Route:
    return Route(route.command, None)


def chain(count: int, type: str = "f32") -> str:
    steps = "\n".join(f"%v{i + 1} = arith.mulf %v{i}, %v0 : {type}"
                      for i in range(count))
    return (f"func.func @forward(%v0: {type}) -> {type} {{\n{steps}\n"
            f"return %v{count} : {type}\n}}")


def tensor_chain(count: int) -> str:
    """Each op becomes a loop, and updates the buffer of the one before."""
    return chain(count, "tensor<8xf32>")


def tiny_functions(count: int) -> str:
    return "\n".join(f"""func.func @f{i}(%x: f32) -> f32 {{
%y = arith.addf %x, %x : f32
return %y : f32
}}""" for i in range(count))


def wide_return(count: int) -> str:
    """Each op has an argument and a result of its own."""
    type = "tensor<8xf32>"
    types = ", ".join([type] * count)
    arguments = ", ".join(f"%x{i}: {type}" for i in range(count))
    return "\n".join([
        f"func.func @forward({arguments}) -> ({types}) {{",
        *(f"%y{i} = arith.negf %x{i} : {type}" for i in range(count)),
        f"return {', '.join(f'%y{i}' for i in range(count))} : {types}", "}"])


def there_and_back(count: int) -> str:
    """The second half needs each value of the first, in reverse."""
    half, type = max(count // 2, 1), "tensor<8xf32>"
    return "\n".join([
        f"func.func @forward(%v0: {type}) -> {type} {{",
        *(f"%v{i + 1} = arith.negf %v{i} : {type}" for i in range(half)),
        *(f"%v{half + i + 1} = arith.addf %v{half + i}, %v{half - i} : {type}"
          for i in range(half)),
        f"return %v{2 * half} : {type}", "}"])


def call_chain(count: int, is_public: bool = False) -> str:
    """Each function calls the one before it, and the last one is public."""
    def link(i: int) -> str:
        return (f"func.func {'' if is_public or i == count else 'private'} "
                f"@f{i}(%x: i32) -> i32 {{\n"
                f"%y = call @f{i - 1}(%x) : (i32) -> i32\nreturn %y : i32\n}}")
    return "\n".join([
        "func.func private @f0(%x: i32) -> i32 { return %x : i32 }",
        *map(link, range(1, count + 1))])


def rows(bench: Bench) -> Iterator[Row]:
    ours, by_hand = bench.plugin(FORWARD + check("%f")), by_hand_twice()
    for model in sorted(MODELS.glob("*.mlir")):
        yield bench.compare(f"check_equivalence, {model.stem}", 1, model,
                            whole_process(ours), by_hand, floor=1)
    lenet = MODELS / "lenet.mlir"
    tool = [*bench.scalpel_opt("").command, "--check"]
    yield bench.compare("scalpel-opt --check, both functions of lenet", 1,
                        lenet, Route(tool, None), by_hand)
    yield bench.compare("measure_runtime, lenet", 1, lenet, bench.plugin(
        FORWARD
        + "transform.measure_runtime %f : (!op) -> !transform.any_param"))
    # Upstream's passes and LLVM take about a millisecond for each loop or
    # function, so those shapes are smaller by the given factor.
    checked = "check_equivalence", check("%root")
    measured = "measure_runtime", MEASURE
    work: list[tuple[str, str, str, Callable[[int], str], int]] = [
        (*checked, SCALARS, chain, 1),
        (*measured, SCALARS, chain, 1),
        (*checked, TENSORS, tensor_chain, 10),
        (*measured, TENSORS, tensor_chain, 25),
        (*checked, TINY, tiny_functions, 10),
        (*measured, TINY, tiny_functions, 10),
        (*checked, WIDE, wide_return, 25),
        (*measured, WIDE, wide_return, 25),
        (*checked, "a forward and a backward pass", there_and_back, 25),
        (*checked, "a chain of calls", call_chain, 10),
        (*checked, "a chain of calls, each a target",
         lambda count: call_chain(count, is_public=True), 25)]
    for name, script, shape, generate, factor in work:
        for size in sorted({max(size // factor, 1) for size in bench.sizes}):
            payload = bench.write(generate(size))
            yield bench.compare(f"{name}, {shape}", size, payload,
                                bench.plugin(script))
            if factor == 1:
                yield bench.compare(f"{name}, {shape}, scalpel-opt", size,
                                    payload, bench.scalpel_opt(script))
