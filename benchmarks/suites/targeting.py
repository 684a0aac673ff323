"""apply_patterns_at and match_location."""

from typing import Iterator

from harness import Bench, Row

OPS_PER_FUNCTION = 100
SETS = "{ transform.apply_patterns.canonicalization }"
LOCATE = "%ops = transform.match_location %root {line = 50} : (!op) -> !op"


def match(name: str) -> str:
    return (f'%ops = transform.structured.match ops{{["{name}"]}} in %root '
            ": (!op) -> !op\n")


def apply_at(options: str = "") -> str:
    return f"transform.apply_patterns_at %ops {SETS} {options} : (!op) -> !op"


def sparse_targets(size: int) -> str:
    """`size` ops, of which the tensor.empty in each function can change."""
    steps = OPS_PER_FUNCTION - 4
    kinds = ["addf", "mulf", "subf"]
    body = "".join(f"%x{i + 1} = arith.{kinds[i % 3]} %x{i}, %y : f32\n"
                   for i in range(steps))
    return "".join(
        f"func.func @f{i}(%x0: f32, %y: f32) -> (f32, tensor<?xf32>) {{\n"
        "%n = arith.constant 4 : index\n"
        f"%t = tensor.empty(%n) : tensor<?xf32>\n{body}"
        f"return %x{steps}, %t : f32, tensor<?xf32>\n}}\n"
        for i in range(max(size // OPS_PER_FUNCTION, 1)))


def dense_targets(size: int) -> str:
    """`size` targets that share one operand and one return."""
    types = ", ".join(["tensor<?xf32>"] * size)
    values = ", ".join(f"%t{i}" for i in range(size))
    return (f"func.func @f() -> ({types}) {{\n%n = arith.constant 4 : index\n"
            + "".join(f"%t{i} = tensor.empty(%n) : tensor<?xf32>\n"
                      for i in range(size))
            + f"return {values} : {types}\n}}")


def rows(bench: Bench) -> Iterator[Row]:
    upstream = bench.plugin(f"transform.apply_patterns to %ops {SETS} : !op",
                            match("func.func"))
    at_targets = bench.plugin(apply_at(), match("tensor.empty"))
    nested = bench.plugin(apply_at("{nested}"), match("func.func"))
    for size in bench.sizes:
        sparse = bench.write(sparse_targets(size))
        dense = bench.write(dense_targets(size))
        yield bench.compare("apply_patterns_at, 1% of the ops", size, sparse,
                            at_targets, upstream,
                            4 if size == 100_000 else None)
        yield bench.compare("apply_patterns_at, nested", size, sparse, nested,
                            upstream)
        # Upstream is quadratic here.
        yield bench.compare("apply_patterns_at, every op", size, dense,
                            at_targets, upstream if size <= 10_000 else None)
        yield bench.compare("apply_patterns_at, nested with one return", size,
                            dense, nested)
        yield bench.compare("match_location", size, sparse,
                            bench.plugin(LOCATE))
        for name, script in [("apply_patterns_at",
                              match("tensor.empty") + apply_at()),
                             ("match_location", LOCATE)]:
            yield bench.compare(f"{name}, scalpel-opt", size, sparse,
                                bench.scalpel_opt(script))
