"""Runs random functions that are long enough to be split into pieces, or that
have many blocks.

Each asserts the values that a Python model gives, so a fault in the splitting,
or in bufferizing across the new calls or the branches, makes it fail to run.
"""

import argparse
import random
import shlex
import subprocess
import sys
from pathlib import Path

CHECK = (Path(__file__).parents[2]
         / "Integration" / "Execution" / "Inputs" / "check.mlir")
WHOLE, HALF, BUFFER = "tensor<4xi32>", "tensor<2xi32>", "memref<4xi32>"
SIZES = {WHOLE: 4, HALF: 2}


class Function:
    def __init__(self, rng):
        self.rng, self.lines = rng, []
        # The name and the contents of each value, by type.
        self.values = {WHOLE: [], HALF: [], "i32": [], BUFFER: []}
        self.lines += [f"%i{at} = arith.constant {at} : index"
                       for at in range(4)]
        self.lines.append(f"%empty = tensor.empty() : {WHOLE}")
        for make in [self.constant, self.slice, self.extract, self.allocate]:
            make()

    def emit(self, type, text, data):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.values[type].append((name, data))
        return name

    def pick(self, type):
        """Mostly a recent value, which makes chains that run in place."""
        reach = self.rng.choice([1, 1, 3, 50, 1000])
        return self.rng.choice(self.values[type][-reach:])

    def constant(self):
        data = [self.rng.randrange(1000) for _ in range(4)]
        self.emit(WHOLE, f"arith.constant dense<{data}> : {WHOLE}", data)

    def combine(self):
        type = self.rng.choice([WHOLE, HALF])
        (x, xs), (y, ys) = self.pick(type), self.pick(type)
        self.emit(type, f"arith.xori {x}, {y} : {type}",
                  [a ^ b for a, b in zip(xs, ys)])

    def fill(self):
        x, data = self.pick("i32")
        into = self.rng.choice(["%empty", self.pick(WHOLE)[0]])
        self.emit(WHOLE, f"linalg.fill ins({x} : i32) outs({into} : {WHOLE}) "
                  f"-> {WHOLE}", [data] * 4)

    def extract(self):
        type = self.rng.choice([WHOLE, WHOLE, HALF])
        (x, xs), at = self.pick(type), self.rng.randrange(SIZES[type])
        self.emit("i32", f"tensor.extract {x}[%i{at}] : {type}", xs[at])

    def insert(self):
        type = self.rng.choice([WHOLE, HALF])
        (x, data), (y, ys) = self.pick("i32"), self.pick(type)
        at = self.rng.randrange(SIZES[type])
        self.emit(type, f"tensor.insert {x} into {y}[%i{at}] : {type}",
                  ys[:at] + [data] + ys[at + 1:])

    def slice(self):
        (x, xs), at = self.pick(WHOLE), self.rng.randrange(3)
        self.emit(HALF, f"tensor.extract_slice {x}[{at}] [2] [1] : {WHOLE} "
                  f"to {HALF}", xs[at:at + 2])

    def insert_slice(self):
        (x, xs), (y, ys) = self.pick(HALF), self.pick(WHOLE)
        at = self.rng.randrange(3)
        self.emit(WHOLE, f"tensor.insert_slice {x} into {y}[{at}] [2] [1] : "
                  f"{HALF} into {WHOLE}", ys[:at] + xs + ys[at + 2:])

    def loop(self):
        (x, data), (y, ys) = self.pick("i32"), self.pick(WHOLE)
        self.emit(WHOLE, "scf.for %at = %i0 to %i2 step %i1 iter_args(%t = "
                  f"{y}) -> {WHOLE} {{\n%u = tensor.insert {x} into %t[%at] : "
                  f"{WHOLE}\nscf.yield %u : {WHOLE}\n}}", [data] * 2 + ys[2:])

    def allocate(self):
        op = self.rng.choice(["alloc", "alloc", "alloca"])
        x, data = self.pick("i32")
        name = self.emit(BUFFER, f"memref.{op}() : {BUFFER}", [data] * 4)
        self.lines.append(
            f"linalg.fill ins({x} : i32) outs({name} : {BUFFER})")

    def access(self):
        (buffer, cells), (x, data) = self.pick(BUFFER), self.pick("i32")
        write, read = self.rng.randrange(4), self.rng.randrange(4)
        self.lines.append(f"memref.store {x}, {buffer}[%i{write}] : {BUFFER}")
        cells[write] = data
        self.emit("i32", f"memref.load {buffer}[%i{read}] : {BUFFER}",
                  cells[read])

    def expect(self):
        self.extract()
        self.expect_last()

    def expect_last(self):
        x, data = self.values["i32"][-1]
        self.lines += [f"{x}_k = arith.constant {data} : i32",
                       f"{x}_ok = arith.cmpi eq, {x}, {x}_k : i32",
                       f'cf.assert {x}_ok, "{x} is not {data}"']

    def grow(self):
        self.rng.choice([
            self.constant, self.combine, self.combine, self.fill, self.extract,
            self.insert, self.insert, self.slice, self.insert_slice, self.loop,
            self.access, self.expect, self.expect])()

    def begin_block(self, label, type, data):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{label}({name}: {type}):")
        self.values[type].append((name, data))

    def jump(self):
        type, label = self.rng.choice([WHOLE, HALF]), f"^b{len(self.lines)}"
        x, data = self.pick(type)
        self.lines.append(f"cf.br {label}({x} : {type})")
        self.begin_block(label, type, data)

    def switch(self):
        """Each way hands on another tensor, and one of them updates it."""
        label, (flag, number) = f"^b{len(self.lines)}", self.pick("i32")
        (x, xs), (y, ys) = self.pick(WHOLE), self.pick(WHOLE)
        case = number + self.rng.randrange(2)
        filled = f"%v{len(self.lines)}"
        self.lines += [
            f"cf.switch {flag} : i32, [default: {label}({x} : {WHOLE}), "
            f"{case}: {label}_case]", f"{label}_case:",
            f"{filled} = tensor.insert {flag} into {y}[%i0] : {WHOLE}",
            f"cf.br {label}({filled} : {WHOLE})"]
        self.begin_block(label, WHOLE,
                         [number] + ys[1:] if case == number else xs)

    def repeat(self):
        """Runs a block twice, with its reads in regions of their own."""
        label, count = f"^b{len(self.lines)}", f"%n{len(self.lines)}"
        self.lines += [f"cf.br {label}(%i0 : index)",
                       f"{label}({count}: index):"]
        for _ in range(3):
            x, data = self.pick(WHOLE)
            self.emit("i32", f"scf.execute_region -> i32 {{\n%e = "
                      f"tensor.extract {x}[%i1] : {WHOLE}\nscf.yield %e : i32"
                      "\n}", data[1])
            self.expect_last()
            self.rng.choice([self.fill, self.insert, self.insert_slice])()
            self.expect()
        self.lines += [
            f"{count}_first = arith.cmpi eq, {count}, %i0 : index",
            f"cf.cond_br {count}_first, {label}(%i1 : index), {label}_end",
            f"{label}_end:"]

    def write(self, name, has_blocks):
        for _ in range(80 if has_blocks else self.rng.randint(300, 600)):
            self.grow()
            if has_blocks and self.rng.random() < 0.15:
                self.rng.choice([self.jump, self.switch, self.repeat])()
            if self.rng.random() < 0.01:
                self.allocate()
        return "\n".join([f"func.func @{name}() -> {WHOLE} {{", *self.lines,
                          f"return {self.pick(WHOLE)[0]} : {WHOLE}", "}"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--blocks", action="store_true",
                        help="short functions of many blocks")
    parser.add_argument("--opt", required=True,
                        help="the command for mlir-opt with the plugin")
    args = parser.parse_args()
    for index in range(args.programs):
        rng = random.Random(f"{args.seed}/{index}")
        text = Function(rng).write(f"p{index}", args.blocks)
        command = [
            *shlex.split(args.opt), "--mlir-disable-threading",
            f"--transform-preload-library=transform-library-paths={CHECK}",
            "--transform-interpreter", "--mlir-print-op-on-diagnostic=false"]
        if subprocess.run(command, input=text, text=True,
                          stdout=subprocess.DEVNULL).returncode:
            sys.exit(f"program {index} of seed {args.seed} failed")
    print(f"{args.programs} programs")


if __name__ == "__main__":
    main()
