"""transform.retype_function_tensors, beside --tosa-narrow-f64-to-f32."""

import random
import struct
import subprocess
from pathlib import Path
from typing import Iterator

from harness import Bench, Route, Row

UPSTREAM = Route(
    ["mlir-opt", "--tosa-narrow-f64-to-f32="
     "aggressive-rewrite=true convert-function-boundaries=true"],
    ["TosaNarrowF64ToF32Pass"])
T = "tensor<4x4xf64>"
WEIGHTS = 4_000_000
FUNCTIONS = """
%functions = transform.structured.match ops{["func.func"]} in %root
  : (!op) -> !op
"""
EVERY_OP = "%all = transform.structured.match in %root : (!op) -> !op\n"
FOREACH = """transform.foreach %functions : !op {
^bb0(%f: !op):
  transform.retype_function_tensors %f from f64 to f32 : (!op) -> !op
}"""


def script(types: str, options: str = "") -> str:
    return f"""transform.retype_function_tensors %functions {types}
      {{{options}}} : (!op) -> !op"""


def function(body: list[str], results: list[str], name: str = "f",
             tensor: str = T) -> str:
    types = ", ".join([tensor] * len(results))
    return "\n".join([f"func.func @{name}(%v0: {tensor}) -> ({types}) {{",
                      *body, f"return {', '.join(results)} : {types}", "}"])


def tosa_layers(count: int) -> str:
    """One deep chain, with a constant of its own in each layer."""
    body = [f"""\
%w{i} = "tosa.const"() <{{values = dense<{i}.5> : {T}}}> : () -> {T}
%a{i} = tosa.add %v{i}, %w{i} : ({T}, {T}) -> {T}
%v{i + 1} = tosa.maximum %a{i}, %v{i} : ({T}, {T}) -> {T}"""
            for i in range(count)]
    return function(body, [f"%v{count}"])


def linalg_layers(count: int) -> str:
    rest = ", [0.5, 1.0, 2.0, 3.0]" * 3
    body = [f"%zero = arith.constant dense<0.0> : {T}"] + [f"""\
%w{i} = arith.constant dense<[[{i}.5, 1.0, 2.0, 3.0]{rest}]> : {T}
%m{i} = linalg.matmul ins(%v{i}, %w{i} : {T}, {T}) outs(%zero : {T}) -> {T}
%v{i + 1} = arith.maximumf %m{i}, %zero : {T}""" for i in range(count)]
    return function(body, [f"%v{count}"])


def fan_out(count: int) -> str:
    """One value with many users, and one return of all their results."""
    names = [f"%r{i}" for i in range(count)]
    return function([f"{name} = tosa.abs %v0 : ({T}) -> {T}"
                     for name in names], names)


def tiny_functions(count: int) -> str:
    return "\n".join(
        function([f"%r = tosa.abs %v0 : ({T}) -> {T}"], ["%r"], f"f{i}")
        for i in range(count))


def mixed_graph(count: int) -> str:
    """Random ops of many kinds and shapes, on recent and on distant values."""
    draw = random.Random(1)
    values, body = [("%v0", 4, 4)], []
    for i in range(count):
        x, rows, columns = draw.choice(
            values[-8:] if draw.random() < 0.9 else values)
        given = f"tensor<{rows}x{columns}xf64>"
        types, kind = given, draw.randrange(6)
        if kind == 0:
            op = f"transpose {x} {{perms = array<i32: 1, 0>}}"
            rows, columns = columns, rows
        elif kind == 1 and columns < 500:
            terms = draw.randint(2, 4)
            op = f"concat {', '.join([x] * terms)} {{axis = 1 : i32}}"
            types, columns = ", ".join([given] * terms), columns * terms
        elif kind == 2:
            op = f"reduce_max {x} {{axis = 1 : i32}}"
            columns = 1
        elif kind == 3:
            op = f"{draw.choice(['add', 'sub', 'minimum'])} {x}, {x}"
            types = f"{given}, {given}"
        else:
            op = f"{draw.choice(['abs', 'floor', 'tanh', 'identity'])} {x}"
        body.append(f"%r{i} = tosa.{op} : ({types}) "
                    f"-> tensor<{rows}x{columns}xf64>")
        values.append((f"%r{i}", rows, columns))
    return function(body, ["%v0"])


def calls_in_loops(count: int) -> str:
    """Each function carries a sum round a loop, through a call of the next."""
    loop = """%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%r = scf.for %i = %c0 to %c1 step %c1 iter_args(%s = %v0) -> {T} {{
  %t = func.call @f{callee}(%s) : ({T}) -> {T}
  %u = arith.addf %t, %v0 : {T}
  scf.yield %u : {T}
}}"""
    return "\n".join(
        function([loop.format(T=T, callee=(i + 1) % count)], ["%r"], f"f{i}")
        for i in range(count))


def weights(bench: Bench, as_resource: bool) -> Path:
    """As bytecode, so that peak memory is not the parser's."""
    numbers = random.Random(1)
    block = struct.pack("<1000d", *(numbers.gauss(0, 1) for _ in range(1000)))
    tensor = f"tensor<{WEIGHTS // 1000}x1000xf64>"
    value = "dense_resource<w>" if as_resource else 'dense<"0xDATA">'
    text = function(
        [f'%w = "tosa.const"() <{{values = {value} : {tensor}}}> '
         f": () -> {tensor}",
         f"%r = tosa.add %v0, %w : ({tensor}, {tensor}) -> {tensor}"],
        ["%r"], tensor=tensor)
    if as_resource:
        text += '{-# dialect_resources: {builtin: {w: "0x08000000DATA"}} #-}'
    before, after = text.split("DATA")
    source = bench.write(before)
    with source.open("a") as file:
        file.writelines([block.hex()] * (WEIGHTS // 1000) + [after])
    return to_bytecode(source)


def to_bytecode(source: Path) -> Path:
    bytecode = source.with_suffix(".mlirbc")
    subprocess.run(["mlir-opt", source, "--emit-bytecode", "-o", bytecode],
                   check=True)
    return bytecode


def emitting_bytecode(route: Route) -> Route:
    return Route([*route.command, "--emit-bytecode"], route.passes)


def rows(bench: Bench) -> Iterator[Row]:
    narrow = script("from f64 to f32")
    ours = bench.plugin(narrow, FUNCTIONS)
    layers = bench.write(tosa_layers(5000))
    yield bench.compare("retype: TOSA layers", 5000, layers, ours, UPSTREAM, 3)
    yield bench.compare("retype: dense weights", WEIGHTS,
                        weights(bench, False), emitting_bytecode(ours),
                        emitting_bytecode(UPSTREAM), 8)
    resource = weights(bench, True)
    for name, body in [
            ("untouched", ""), ("to f32", narrow),
            ("to f16", script("from f64 to f16"))]:
        yield bench.compare(f"retype: resource weights {name}", WEIGHTS,
                            resource,
                            emitting_bytecode(bench.plugin(body, FUNCTIONS)))

    holding = bench.plugin(narrow, EVERY_OP + FUNCTIONS)
    quantize = bench.plugin(script("from f64 to i8", "scale = 0.05"),
                            FUNCTIONS)
    for size in bench.sizes:
        # A layer is three ops.
        layers = bench.write(tosa_layers(size // 3))
        yield bench.compare("retype: one deep chain", size, layers, ours,
                            UPSTREAM)
        yield bench.compare("retype: one deep chain, scalpel-opt", size,
                            layers, bench.scalpel_opt(FUNCTIONS + narrow))
        yield bench.compare("retype: a handle to every op", size, layers,
                            holding)
        yield bench.compare("retype: one value, many users", size,
                            bench.write(fan_out(size)), ours, UPSTREAM)
        yield bench.compare("retype: mixed ops and shapes", size,
                            bench.write(mixed_graph(size)), ours, UPSTREAM)
        functions = bench.write(tiny_functions(size // 10))
        yield bench.compare("retype: tiny functions", size // 10, functions,
                            ours, UPSTREAM)
        yield bench.compare("retype: tiny functions, foreach", size // 10,
                            functions, bench.plugin(FOREACH, FUNCTIONS))
        yield bench.compare("retype: calls in loops", size // 10,
                            bench.write(calls_in_loops(size // 10)), ours)
        matmuls = bench.write(linalg_layers(size // 10))
        yield bench.compare("retype: matmuls", size // 10, matmuls, ours)
        yield bench.compare("retype: matmuls to i8", size // 10, matmuls,
                            quantize)
