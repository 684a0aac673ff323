"""Retypes random programs, runs them, and compares with their reference."""

import argparse
import random
import re
import subprocess
import sys

from program import LIMIT, N
from steps import generate

BATCH = 144
MAX_FAILURES = 10
HEADROOM = 1.25
# From, to, and the most that rounding changes a number of a given size.
RETYPINGS = [
    ("f32", "f16", lambda size: size * 2**-11 + 2**-25),
    ("f32", "bf16", lambda size: size * 2**-8),
    ("f32", "i8", lambda size: HEADROOM * LIMIT / 255),
    ("f32", "i8", lambda size: HEADROOM * LIMIT / 255),
    ("f32", "i16", lambda size: HEADROOM * LIMIT / 65535),
    ("f64", "f32", lambda size: size * 2**-23),
    ("f32", "f64", lambda size: size * 2**-23),
    ("i64", "i32", lambda size: 0),
    ("i32", "i64", lambda size: 0),
]
CONTROLS = ["", "", "", "follow_calls", "follow_calls", "keep_signature",
            "keep_body"]
EXCEPTIONS = ["none", "none", "none", "linalg.matmul", "linalg.generic",
              "linalg.transpose", "arith.constant", "scf.for", "arith.addf"]
# Lowers a module and runs it. Unlike mlir-runner, lli can skip optimizing the
# machine code, which would take most of the time.
EXECUTE = """mlir-opt --mlir-disable-threading --verify-each=false \
  --convert-elementwise-to-linalg \
  --one-shot-bufferize='bufferize-function-boundaries '\
'function-boundary-type-conversion=identity-layout-map' \
  --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
  --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts \
  --emit-bytecode | mlir-translate --mlir-to-llvmir | \
  lli -O0 --jit-kind=mcjit \
    --dlopen="$(llvm-config --libdir)"/libmlir_{,c_}runner_utils.so"""
SCRIPT = re.compile(r"module attributes .*transform\.yield\s*}\s*}", re.S)
HANDLES = "(!transform.any_op) -> !transform.any_op"


class Case:
    def __init__(self, seed):
        self.seed = seed
        source, self.to, rounding = RETYPINGS[seed % len(RETYPINGS)]
        self.program = generate(f"p{seed}", seed, source, rounding)
        choices = random.Random(-seed)
        self.control = choices.choice(CONTROLS)
        self.exception = choices.choice(EXCEPTIONS)

    def script(self):
        name = self.program.name
        return f"""
%{name} = transform.structured.match attributes {{sym_name = "{name}"}}
  in %root : {HANDLES}
%{name}_kept = transform.structured.match ops{{["{self.exception}"]}}
  in %{name} : {HANDLES}
transform.retype_function_tensors %{name} from {self.program.element}
  to {self.to} except %{name}_kept {{{self.control}}}
  : (!transform.any_op, !transform.any_op) -> !transform.any_op"""

    def call(self):
        p = self.program
        lines = [f"%{p.name}_{i} = arith.constant {p.dense(value)} : {p.type}"
                 for i, value in enumerate(p.inputs)]
        lines.append(f"%{p.name}:2 = call @{p.name}(%{p.name}_0, %{p.name}_1)"
                     f" : ({p.type}, {p.type}) -> ({p.type}, {p.type})")
        unranked = f"tensor<*x{p.element}>"
        for i in range(2):
            lines += [f"%{p.name}_u{i} = tensor.cast %{p.name}#{i} : {p.type} "
                      f"to {unranked}",
                      f"call @printMemref{p.element.upper()}(%{p.name}_u{i}) "
                      f": ({unranked}) -> ()"]
        return "\n".join(lines)


def make_module(cases):
    resources = ", ".join(r for case in cases for r in case.program.resources)
    return "\n".join([
        *(f"func.func private @printMemref{t.upper()}(tensor<*x{t}>)"
          for t in ["f32", "f64", "i32", "i64"]),
        *(str(case.program) for case in cases),
        "func.func @main() -> i32 {", *(case.call() for case in cases),
        "%status = arith.constant 0 : i32\nreturn %status : i32\n}",
        "module attributes {transform.with_named_sequence} {",
        "transform.named_sequence @__transform_main("
        "%root: !transform.any_op {transform.readonly}) {",
        *(case.script() for case in cases), "transform.yield\n}\n}",
        f"{{-# dialect_resources: {{builtin: {{{resources}}}}} #-}}"])


class Failure(Exception):
    pass


def run(command, text):
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], text=True,
                          input=text, capture_output=True)
    if done.returncode != 0:
        raise Failure(done.stderr[:2000])
    return done.stdout


def check_no_round_trips(text):
    cast = r"(%\w+) = arith\.(?:ext|trunc)(?:f|i|si) (%\w+) : (\S+) to (\S+)"
    for function in text.split("func.func"):
        made = {}
        for line in function.splitlines():
            match = re.search(cast, line)
            if match and made.get(match[2]) == match[4]:
                raise Failure(f"this undoes a conversion: {line}")
            if defined := re.match(r"\s*(%\w+) =", line):
                made[defined[1]] = match and match[3]


def check(cases, interpret):
    retyped = run(interpret, make_module(cases))
    if run(interpret, retyped) != retyped:
        raise Failure("a second application changes the program")
    check_no_round_trips(retyped)
    printed = run(EXECUTE, SCRIPT.sub("", retyped))
    tensors = re.findall(r"data = \s*(\[\[.*?\]\])", printed, re.S)
    results = [value for case in cases for value in case.program.results]
    if len(tensors) != len(results):
        raise Failure(f"expected {len(results)} tensors in:\n{printed}")
    for tensor, value in zip(tensors, results):
        actual = [float(x) for x in re.findall(r"[^][,\s]+", tensor)]
        # Floats are printed to six digits.
        bound = value.error and value.error + 1e-5 * value.size + 1e-7
        if len(actual) != N * N or not all(
                abs(x - y) <= bound for x, y in zip(actual, value.data)):
            raise Failure(f"{value.name} is {actual}, not within {bound} of "
                          f"{value.data}")


def find_failures(cases, interpret):
    """Yields a report on each of the smallest batches that fail."""
    try:
        check(cases, interpret)
    except Failure as failure:
        half = len(cases) // 2
        is_smallest = True
        for part in (cases[:half], cases[half:]) if half else ():
            for report in find_failures(part, interpret):
                is_smallest = False
                yield report
        if is_smallest:
            yield (f"{make_module(cases)}\n"
                   f"// seeds {[case.seed for case in cases]}: {failure}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=BATCH)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--interpret", required=True)
    options = parser.parse_args()
    interpret = f"{options.interpret} --mlir-disable-threading"
    end = options.seed + options.count
    failures = 0
    for start in range(options.seed, end, BATCH):
        cases = [Case(seed) for seed in range(start, min(start + BATCH, end))]
        for report in find_failures(cases, interpret):
            print(report, flush=True)
            failures += 1
            if failures == MAX_FAILURES:
                sys.exit(f"gave up in the batch from seed {start}")
    print(f"{options.count} programs, {failures} failures")
    sys.exit(failures != 0)


if __name__ == "__main__":
    main()
