"""get_constant_value and propagate_call_constants, beside --sccp."""

from typing import Callable, Iterator

from harness import Bench, Route, Row

SCCP = Route(["mlir-opt", "--sccp"], ["SCCP"])
# The time of --sccp grows at least with the square of the size.
SCCP_MAX_FUNCTIONS, SCCP_MAX_CALLS = 10_000, 1_000
FLOOR_SIZE, FLOOR = 5_000, 10.0

TENSOR = "tensor<4xf32>"
CALL_TYPE = f"({TENSOR}, {TENSOR}) -> {TENSOR}"

LOOK_UP = """
%adds = transform.structured.match ops{["arith.addf"]} in %root : (!op) -> !op
%v = transform.get_operand %adds[1] : (!op) -> !transform.any_value
%c = transform.get_constant_value %v
    : (!transform.any_value) -> !transform.any_param"""

# A matcher asks in the same way: once for each op, in a scope of its own.
LOOK_UP_EACH = """
%adds = transform.structured.match ops{["arith.addf"]} in %root : (!op) -> !op
transform.foreach %adds : !op {
^bb0(%add: !op):
  %v = transform.get_operand %add[1] : (!op) -> !transform.any_value
  %c = transform.get_constant_value %v {index = [0]}
      : (!transform.any_value) -> !transform.any_param
  transform.annotate %add "epsilon" = %c : !op, !transform.any_param
}"""

PROPAGATE = """
%changed = transform.propagate_call_constants %root {require_change}
    : (!op) -> !op"""

PROPAGATE_HELD = """
%funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
%all = transform.structured.match ops{["arith.constant", "func.call"]} in %root
    : (!op) -> !op
%adds = transform.structured.match ops{["arith.addf"]} in %root : (!op) -> !op
%arguments = transform.get_operand %adds[1] : (!op) -> !transform.any_value
%changed = transform.propagate_call_constants %funcs {require_change}
    : (!op) -> !op"""

SPECIALIZE = PROPAGATE.replace("{", "{specialize, ")


def function(index: int, body: str) -> str:
    return (f"func.func private @f{index}(%x: {TENSOR}, %eps: {TENSOR}) "
            f"-> {TENSOR} {{\n%sum = arith.addf %x, %eps : {TENSOR}\n"
            f"{body} : {TENSOR}\n}}\n")


def entry(calls: list[tuple[int, int]]) -> str:
    """Calls each (function, epsilon) in turn, on the previous result."""
    lines = [f"func.func @entry(%r0: {TENSOR}) -> {TENSOR} {{"]
    lines += [f"%e{eps} = arith.constant dense<{eps}.5> : {TENSOR}"
              for eps in sorted({eps for _, eps in calls})]
    lines += [f"%r{at + 1} = call @f{callee}(%r{at}, %e{eps}) : {CALL_TYPE}"
              for at, (callee, eps) in enumerate(calls)]
    return "\n".join(lines + [f"return %r{len(calls)} : {TENSOR}", "}"])


def layers(size: int) -> str:
    """Many functions, each called once with an epsilon of its own."""
    return ("".join(function(at, "return %sum") for at in range(size))
            + entry([(at, at) for at in range(size)]))


def many_calls(size: int) -> str:
    """One function, and one constant with many users."""
    return function(0, "return %sum") + entry([(0, 0)] * size)


def chain(size: int, epsilons: int = 1) -> str:
    """Each function hands the epsilon on to the next."""
    return "".join(
        function(at, f"%r = call @f{at + 1}(%sum, %eps) : {CALL_TYPE}\n"
                 "return %r" if at + 1 < size else "return %sum")
        for at in range(size)) + entry([(0, eps) for eps in range(epsilons)])


def rows(bench: Bench) -> Iterator[Row]:
    shapes: list[tuple[str, Callable[[int], str], dict[str, str]]] = [
        ("functions", layers, {
            "get_constant_value": LOOK_UP,
            "get_constant_value, one query an op": LOOK_UP_EACH,
            "propagate_call_constants": PROPAGATE,
            "propagate_call_constants, all handles held": PROPAGATE_HELD}),
        ("calls of one function", many_calls,
         {"propagate_call_constants": PROPAGATE}),
        ("call chain", chain, {"get_constant_value": LOOK_UP,
                               "propagate_call_constants": PROPAGATE})]
    for shape, generate, scripts in shapes:
        has_floor = generate is layers
        limit = (SCCP_MAX_CALLS if generate is many_calls
                 else SCCP_MAX_FUNCTIONS)
        for size in sorted({*bench.sizes, *[FLOOR_SIZE] * has_floor}):
            payload = bench.write(generate(size))
            sccp = bench.measure(SCCP, payload) if size <= limit else None
            for name, script in scripts.items():
                yield Row(f"{name}: {shape}", size,
                          bench.measure(bench.plugin(script), payload), sccp,
                          FLOOR if has_floor and size == FLOOR_SIZE else None)
    for size in bench.sizes:
        yield bench.compare("specialize: call chain", size,
                            bench.write(chain(size, epsilons=2)),
                            bench.plugin(SPECIALIZE))
    yield bench.compare("propagate_call_constants: scalpel-opt", FLOOR_SIZE,
                        bench.write(layers(FLOOR_SIZE)),
                        bench.scalpel_opt(PROPAGATE),
                        Route(SCCP.command, None))
