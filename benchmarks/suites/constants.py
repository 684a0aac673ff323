"""get_constant_value and propagate_call_constants, beside --sccp."""

from typing import Callable, Iterator

from harness import Bench, Route, Row

SCCP = Route(["mlir-opt", "--sccp"], ["SCCP"])
# The time of --sccp grows at least with the square of the size.
SCCP_MAX_FUNCTIONS, SCCP_MAX_CALLS = 10_000, 1_000
FLOOR_SIZE, FLOOR = 5_000, 10.0

TENSOR = "tensor<4xf32>"
CALL_TYPE = f"({TENSOR}, {TENSOR}) -> {TENSOR}"

ADDS = """
%adds = transform.structured.match ops{["arith.addf"]} in %root : (!op) -> !op
"""
EPSILONS = ADDS + """
%v = transform.get_operand %adds[1] : (!op) -> !transform.any_value
"""
FUNCS = """
%funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
"""

# The ops that are measured, and those that make their handles.
Script = tuple[str, str]

LOOK_UP = """
%c = transform.get_constant_value %v
    : (!transform.any_value) -> !transform.any_param""", EPSILONS

# A matcher asks in the same way: once for each op, in a scope of its own.
LOOK_UP_EACH = """
transform.foreach %adds : !op {
^bb0(%add: !op):
  %v = transform.get_operand %add[1] : (!op) -> !transform.any_value
  %c = transform.get_constant_value %v {index = [0]}
      : (!transform.any_value) -> !transform.any_param
  transform.annotate %add "epsilon" = %c : !op, !transform.any_param
}""", ADDS

PROPAGATE = """
transform.propagate_call_constants %root {require_change} : (!op) -> !op""", ""

PROPAGATE_HELD = """
transform.propagate_call_constants %funcs {require_change} : (!op) -> !op
""", FUNCS + EPSILONS + """
%all = transform.structured.match ops{["arith.constant", "func.call"]} in %root
    : (!op) -> !op"""

SPECIALIZE = PROPAGATE[0].replace("{", "{specialize, "), ""

CLOSED_WORLD = PROPAGATE[0].replace("{", "{closed_world, "), ""

PROPAGATE_EACH = """
transform.foreach %funcs : !op {
^bb0(%func: !op):
  transform.propagate_call_constants %func : (!op) -> !op
}""", FUNCS

LOOK_UP_AND_REWRITE = """
transform.foreach %funcs : !op {
^bb0(%func: !op):
  %add = transform.structured.match ops{["arith.addf"]} in %func : (!op) -> !op
  %v = transform.get_operand %add[1] : (!op) -> !transform.any_value
  transform.get_constant_value %v
      : (!transform.any_value) -> !transform.any_param
  transform.propagate_call_constants %func : (!op) -> !op
}""", FUNCS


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


def casts(size: int) -> str:
    """Two constants go from call to call, and each callee casts them."""
    lines = [f"func.func private @f{at}(%k: i32) -> i32 {{\n"
             "%0 = arith.trunci %k : i32 to i8\n"
             "%1 = arith.extsi %0 : i8 to i32\nreturn %1 : i32\n}"
             for at in range(size // 2)]
    lines.append("func.func @entry() -> (i32, i32) {")
    for k in [3, 4]:
        lines.append(f"%k{k}_0 = arith.constant {k} : i32")
        lines += [f"%k{k}_{at + 1} = call @f{at}(%k{k}_{at}) : (i32) -> i32"
                  for at in range(size // 2)]
    return "\n".join(
        lines + [f"return %k3_{size // 2}, %k4_{size // 2} : i32, i32", "}"])


def many_returns(size: int) -> str:
    """One function with as many returns as it has calls."""
    count = size // 2
    return "\n".join([
        "func.func private @f(%c: i1) -> f32 {\ncf.br ^b0",
        *(f"^b{at}:\n%k{at} = arith.constant 1.0 : f32\n"
          f"cf.cond_br %c, ^r{at}, ^b{(at + 1) % count}\n"
          f"^r{at}:\nreturn %k{at} : f32" for at in range(count)),
        f"}}\nfunc.func @entry(%c: i1) -> tensor<{count}xf32> {{",
        *(f"%r{at} = call @f(%c) : (i1) -> f32" for at in range(count)),
        "%all = tensor.from_elements "
        + ", ".join(f"%r{at}" for at in range(count))
        + f" : tensor<{count}xf32>",
        f"return %all : tensor<{count}xf32>\n}}"])


def pointers(size: int) -> str:
    """Each indirect call may reach each function."""
    count = size // 2
    return "\n".join([
        *(function(at, "return %sum") for at in range(count)),
        f"func.func @entry(%p: {CALL_TYPE}, %x: {TENSOR}) {{",
        f"%eps = arith.constant dense<0.5> : {TENSOR}",
        *(f"func.constant @f{at} : {CALL_TYPE}\n"
          f"call_indirect %p(%x, %eps) : {CALL_TYPE}" for at in range(count)),
        "return\n}"])


def slices(size: int) -> str:
    """Takes the head off a constant again and again."""
    return "\n".join([
        "func.func @entry(%x: f32) {\n%0 = arith.constant 0 : index",
        f"%s0 = arith.constant dense<{[at + 0.5 for at in range(size + 1)]}> "
        f": tensor<{size + 1}xf32>",
        *(f"%s{at + 1} = tensor.extract_slice %s{at}[1] [{size - at}] [1] : "
          f"tensor<{size - at + 1}xf32> to tensor<{size - at}xf32>"
          for at in range(size)),
        f"%last = tensor.extract %s{size}[%0] : tensor<1xf32>",
        "arith.addf %x, %last : f32\nreturn\n}"])


def reads_of_a_slice(size: int) -> str:
    """Reads a large slice of equal elements at an unknown place."""
    return "\n".join([
        "func.func @entry(%x: f32, %i: index) {",
        f"%all = arith.constant dense<{[0.5] * size + [1.5]}> "
        f": tensor<{size + 1}xf32>",
        f"%s = tensor.extract_slice %all[0] [{size}] [1] : "
        f"tensor<{size + 1}xf32> to tensor<{size}xf32>",
        *(f"%e{at} = tensor.extract %s[%i] : tensor<{size}xf32>\n"
          f"arith.addf %x, %e{at} : f32" for at in range(size)), "return\n}"])


def rows(bench: Bench) -> Iterator[Row]:
    # Each has the largest size at which --sccp runs beside it.
    shapes: list[tuple[str, Callable[[int], str], int, dict[str, Script]]] = [
        ("functions", layers, SCCP_MAX_FUNCTIONS, {
            "get_constant_value": LOOK_UP,
            "get_constant_value, one query an op": LOOK_UP_EACH,
            "propagate_call_constants": PROPAGATE,
            "propagate_call_constants, all handles held": PROPAGATE_HELD}),
        ("functions", layers, 0, {
            "propagate_call_constants, in a foreach": PROPAGATE_EACH,
            "both ops in one foreach": LOOK_UP_AND_REWRITE}),
        ("calls of one function", many_calls, SCCP_MAX_CALLS,
         {"propagate_call_constants": PROPAGATE}),
        ("many returns, one user of all", many_returns, 0,
         {"propagate_call_constants": PROPAGATE}),
        ("indirect calls", pointers, 0,
         {"propagate_call_constants": CLOSED_WORLD}),
        ("chain of slices", slices, 0, {"get_constant_value": LOOK_UP}),
        ("reads of one slice", reads_of_a_slice, 0,
         {"get_constant_value": LOOK_UP}),
        ("call chain", chain, SCCP_MAX_FUNCTIONS,
         {"get_constant_value": LOOK_UP,
          "propagate_call_constants": PROPAGATE}),
        ("call chain", lambda size: chain(size, epsilons=2), 0,
         {"specialize": SPECIALIZE}),
        ("chain of casts", casts, 0, {"specialize": SPECIALIZE})]
    for shape, generate, limit, scripts in shapes:
        has_floor = generate is layers and limit > 0
        for size in sorted({*bench.sizes, *[FLOOR_SIZE] * has_floor}):
            payload = bench.write(generate(size))
            at_floor = has_floor and size == FLOOR_SIZE
            sccp = (bench.measure(SCCP, payload)
                    if size <= limit and not at_floor else None)
            for name, script in scripts.items():
                name, ours = f"{name}: {shape}", bench.plugin(*script)
                yield (bench.compare(name, size, payload, ours, SCCP, FLOOR)
                       if at_floor else
                       Row(name, size, bench.measure(ours, payload), sccp))
    for size in bench.sizes:
        payload = bench.write(layers(size))
        sccp = (bench.measure(Route(SCCP.command, None), payload)
                if size <= SCCP_MAX_FUNCTIONS else None)
        for name, (body, setup) in [("get_constant_value", LOOK_UP),
                                    ("propagate_call_constants", PROPAGATE)]:
            tool = bench.scalpel_opt(setup + body)
            yield Row(f"{name}: scalpel-opt", size,
                      bench.measure(tool, payload), sccp)
