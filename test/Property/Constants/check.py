"""Checks the constant ops on random call graphs with loops and recursion.

A Python model of each program gives the expected values:
- an answer of get_constant_value equals the value in every run;
- a value that only one literal can reach gets an answer;
- after propagation the program prints what the model does, and a second
  application changes nothing;
- the same output follows from propagating into one function at a time.
"""

import argparse
import difflib
import gc
import random
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from interpreter import run_main
from programs import Program

FUEL = 3

LOOK_UP = """
%probes = transform.structured.match ops{["vector.print"]} in %root
    : (!op) -> !op
transform.foreach %probes : !op {
^bb0(%probe: !op):
  transform.sequence %probe : !op failures(suppress) {
  ^bb0(%op: !op):
    %v = transform.get_operand %op[0] : (!op) -> !transform.any_value
    %c = transform.get_constant_value %v
        : (!transform.any_value) -> !transform.any_param
    transform.annotate %op "answer" = %c : !op, !transform.any_param
  }
}"""

FIND_TARGETS = """
%f = transform.structured.match attributes {target} in %root : (!op) -> !op
"""

# Each step goes by an index of calls that the steps before it have updated.
ONE_AT_A_TIME = FIND_TARGETS + """
transform.foreach %f : !op {
^bb0(%one: !op):
  transform.propagate_call_constants %one {specialize} : (!op) -> !op
}"""


def transform(opt, body, payload, verifies=False):
    """Parsing verifies, so output that is read again needs no verifier."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script.mlir")
        script.write_text(
            "!op = !transform.any_op\n"
            "module attributes {transform.with_named_sequence} {\n"
            "transform.named_sequence @__transform_main("
            f"%root: !op {{transform.readonly}}) {{\n{body}\n"
            "transform.yield }}")
        command = [
            *shlex.split(opt), "--mlir-disable-threading",
            f"--transform-preload-library=transform-library-paths={script}",
            "--transform-interpreter", f"--verify-each={verifies}",
            "--mlir-print-assume-verified"]
        return subprocess.run(command, text=True, input=payload,
                              stdout=subprocess.PIPE, check=True).stdout


def require(condition, message):
    if not condition:
        sys.exit(message)


def check_answers(opt, programs, payload):
    """Returns the number of answers."""
    answers = {name: int(data) for data, name in re.findall(
        r'answer = (\d+) : i32, probe = "(.*?)"',
        transform(opt, LOOK_UP, payload))}
    for program in programs:
        for value, seen in program.trace:
            require(answers.get(value.name, seen) == seen,
                    f"{value.name} can be {seen}, against its answer")
        for name, data in program.evident_constants().items():
            require(answers.get(name) == data,
                    f"{name} is always {data}, not {answers.get(name)}")
    return len(answers)


def describe_change(before, after):
    return "" if before == after else "\n" + "".join(difflib.unified_diff(
        before.splitlines(True), after.splitlines(True)))


def check_propagation(args, rng, programs, payload, one_at_a_time):
    """Targets about four in five functions, and all their clones."""
    targets = re.sub(r"(?m)^(func\.func .*) \{$",
                     lambda match: match[1] + " attributes {target} {"
                     if rng.random() < 0.8 else match[0], payload)
    expected = [seen for program in programs for _, seen in program.trace]
    for options in [[], ["specialize", "max_clones = 4"]]:
        if rng.random() < 0.25:
            options.append("closed_world")
        body = (FIND_TARGETS + "transform.propagate_call_constants %f "
                f"{{{', '.join(options)}}} : (!op) -> !op")
        once = transform(args.opt, body, targets)
        require(run_main(once) == expected,
                f"the output is wrong after:\n{body}")
        twice = transform(args.opt, body, once)
        require(twice == once, f"a second application changes the IR:\n{body}"
                + describe_change(once, twice))
    if one_at_a_time:
        text = transform(args.opt, ONE_AT_A_TIME, targets, verifies=True)
        require(run_main(text) == expected,
                "the output is wrong after a foreach")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=50)
    parser.add_argument("--batch", type=int, default=50,
                        help="programs in one module; 200 is fastest")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--opt", required=True,
                        help="the command for mlir-opt with the plugin")
    args = parser.parse_args()
    # The default would look through the same programs again and again.
    gc.set_threshold(1_000_000)
    answers = probes = 0
    for start in range(0, args.programs, args.batch):
        programs = [Program(random.Random(f"{args.seed}/{index}"), f"p{index}")
                    for index in range(args.programs)[start:][:args.batch]]
        lines = ["func.func @main()\n{",
                 f"%fuel = arith.constant {FUEL} : i32"]
        for program in programs:
            program.entry.run(FUEL, [])
            lines.append(f"call @{program.name}(%fuel) : (i32) -> i32")
        lines.append("return }")
        payload = "\n".join(
            lines + [line for program in programs for line in program.text])
        answers += check_answers(args.opt, programs, payload)
        probes += sum(len(program.probes) for program in programs)
        check_propagation(args, random.Random(f"{args.seed}+{start}"),
                          programs, payload, start % (4 * args.batch) == 0)
    print(f"{args.programs} programs: {answers} of {probes} values constant")


if __name__ == "__main__":
    main()
