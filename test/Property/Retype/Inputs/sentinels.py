"""Moves a sentinel among wide and narrow values, and tests for it at last."""

import argparse
import random
import re
import sys

from retype_programs import EXECUTE, SCRIPT, Failure, run

BATCH = 200
ROW, MASK = "tensor<4xf32>", "tensor<4xi1>"
SENTINEL = "-9999.0"
# All other numbers are greater, so each predicate tests for it or against it.
FINDS_SENTINEL = {"oeq": True, "ole": True, "une": False, "ogt": False}
PICKS = [True, False, True, False]
PRELUDE = f"""%all = arith.constant dense<{SENTINEL}> : {ROW}
%one = arith.constant {SENTINEL} : f32
%double = arith.constant {SENTINEL} : f64
%zeros = arith.constant dense<0.0> : {ROW}
%picks = arith.constant dense<{str(PICKS).lower()}> : {MASK}
%weights = arith.constant dense<0.1> : tensor<4x4xf32>"""


class Program:
    def __init__(self, seed):
        self.name, self.rng = f"p{seed}", random.Random(seed)
        self.lines, self.callees = [PRELUDE], []
        # For each value, which of its elements are the sentinel.
        self.marks = {"%y": [False] * 4, "%all": [True] * 4,
                      "%x": [False, False, True, True]}
        self.data, self.last = ["%y"], "%x"
        for _ in range(self.rng.randint(1, 7)):
            self.rng.choice([self.compute, self.move, self.move])()
        self.expected = self.test()

    def emit(self, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def map(self, operands, body, element="f32"):
        """A linalg body, which reads %a0 and so on, and computes %r."""
        types = ["i1" if name == "%picks" else "f32" for name in operands]
        empty = self.emit(f"tensor.empty() : tensor<4x{element}>")
        arguments = "".join(f"%a{i}: {t}, " for i, t in enumerate(types))
        return self.emit(
            f"linalg.map ins({', '.join(operands)} : "
            f"{', '.join(f'tensor<4x{t}>' for t in types)}) "
            f"outs({empty} : tensor<4x{element}>) ({arguments}%o: {element}) "
            f"{{\n{body}\nlinalg.yield %r : {element}\n}}")

    def compute(self):
        x = self.rng.choice(self.data)
        name = self.emit(self.rng.choice([
            f"math.tanh {self.last} : {ROW}",
            f"arith.addf {x}, %y : {ROW}", f"arith.mulf {x}, {x} : {ROW}",
            f"linalg.matvec ins(%weights, {x} : tensor<4x4xf32>, {ROW}) "
            f"outs(%zeros : {ROW}) -> {ROW}"]))
        self.marks[name] = [False] * 4
        self.data.append(name)

    def move(self):
        data = self.rng.choice(self.data)
        a = self.rng.choice([self.last, self.last, data, "%all"])
        b = self.rng.choice([data, data, "%all"])
        first, second = self.marks[a], self.marks[b]
        marks = [x if pick else y for pick, x, y in zip(PICKS, first, second)]
        kind = self.rng.randrange(6)
        if kind == 0:
            name = self.emit(f"arith.select %picks, {a}, {b} : {MASK}, {ROW}")
        elif kind == 1:
            name = self.map(["%picks", a, b],
                            "%r = arith.select %a0, %a1, %a2 : f32")
        elif kind == 2:
            name = self.map(["%picks", a, b], "%t = math.tanh %a2 : f32\n"
                            "%r = arith.select %a0, %a1, %t : f32")
            marks = [x and pick for x, pick in zip(first, PICKS)]
        elif kind == 3:
            name = self.emit(f"arith.minimumf {a}, {b} : {ROW}")
            marks = [x or y for x, y in zip(first, second)]
        elif kind == 4:
            half = self.emit(f"tensor.extract_slice {a}[2] [2] [1] : {ROW} "
                             "to tensor<2xf32>")
            name = self.emit(f"tensor.insert_slice {half} into {b}[0] [2] [1] "
                             f": tensor<2xf32> into {ROW}")
            marks = first[2:] + second[2:]
        else:
            callee = f"@{self.name}_{len(self.callees)}"
            self.callees.append(f"func.func private {callee}(%a: {ROW}) -> "
                                f"{ROW} {{\nreturn %a : {ROW}\n}}")
            name = self.emit(f"call {callee}({a}) : ({ROW}) -> {ROW}")
            marks = first
        self.marks[name], self.last = marks, name

    def test(self):
        predicate = self.rng.choice(list(FINDS_SENTINEL))
        compare = f"arith.cmpf {predicate},"
        body = self.rng.choice([
            None, f"%r = {compare} %a0, %one : f32",
            f"%r = {compare} %a0, %a1 : f32",
            "%w = arith.extf %a0 : f32 to f64\n"
            f"%r = {compare} %w, %double : f64",
            "%n = arith.truncf %double : f64 to f32\n"
            f"%r = {compare} %a0, %n : f32"])
        widener = self.rng.choice(["", "%t = math.tanh %a2 : f32\n"])
        mask = (self.map([self.last, "%all", self.data[-1]], widener + body,
                         "i1")
                if body else self.emit(f"{compare} {self.last}, %all : {ROW}"))
        # A wide user can keep the moves before it wide.
        self.emit(f"math.tanh {self.rng.choice(list(self.marks))} : {ROW}")
        self.emit(f"arith.extui {mask} : {MASK} to tensor<4xi32>")
        return [int(mark == FINDS_SENTINEL[predicate])
                for mark in self.marks[self.last]]

    def __str__(self):
        return "\n".join([
            *self.callees,
            f"func.func @{self.name}(%x: {ROW}, %y: {ROW}) -> tensor<4xi32> "
            "attributes {target} {", *self.lines,
            f"return %v{len(self.lines) - 1} : tensor<4xi32>\n}}"])

    def call(self):
        name = self.name
        return f"""
%{name}_x = arith.constant dense<[1.0, 2.0, {SENTINEL}, {SENTINEL}]> : {ROW}
%{name}_y = arith.constant dense<0.25> : {ROW}
%{name} = call @{name}(%{name}_x, %{name}_y) : ({ROW}, {ROW}) -> tensor<4xi32>
%{name}_u = tensor.cast %{name} : tensor<4xi32> to tensor<*xi32>
call @printMemrefI32(%{name}_u) : (tensor<*xi32>) -> ()"""


def make_module(programs, to):
    return "\n".join([
        "func.func private @printMemrefI32(tensor<*xi32>)",
        *map(str, programs), "func.func @main() -> i32 {",
        *(program.call() for program in programs),
        f"""%status = arith.constant 0 : i32
return %status : i32
}}
!op = !transform.any_op
module attributes {{transform.with_named_sequence}} {{
transform.named_sequence @__transform_main(
  %root: !op {{transform.readonly}}) {{
%targets = transform.structured.match attributes {{target}} in %root
  : (!op) -> !op
transform.retype_function_tensors %targets from f32 to {to} {{follow_calls}}
  : (!op) -> !op
transform.yield
}}
}}"""])


def check(programs, to, interpret):
    retyped = run(interpret, make_module(programs, to))
    if run(interpret, retyped) != retyped:
        raise Failure("a second application changes the programs")
    masks = re.findall(r"data = \s*\[(.*?)\]",
                       run(EXECUTE, SCRIPT.sub("", retyped)))
    for program, mask in zip(programs, masks, strict=True):
        if list(map(int, mask.split(","))) != program.expected:
            raise Failure(f"{program}\ngives [{mask}] in {to}, and not "
                          f"{program.expected}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=BATCH)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--interpret", required=True)
    options = parser.parse_args()
    end = options.seed + options.count
    for start in range(options.seed, end, BATCH):
        programs = list(map(Program, range(start, min(start + BATCH, end))))
        for to in ("f16", "bf16"):
            try:
                check(programs, to, options.interpret)
            except Failure as failure:
                sys.exit(f"in the batch from seed {start}:\n{failure}")
    print(f"{options.count} programs")


if __name__ == "__main__":
    main()
