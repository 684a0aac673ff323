"""Rewrites random programs, and checks their elements and every type."""

import argparse
import random
import re
import subprocess

from memref_model import run
from programs import Program

TYPE = ": (!transform.any_op) -> !transform.any_op"
FOLD = f"%0 = transform.fold_cast_expand %root {TYPE}"
FOLD_AT = ("%0 = transform.apply_patterns_at %root { transform.apply_patterns"
           f".memref.fold_cast_expand }} {{nested}} {TYPE}")
REPAIR = f"""
%funcs = transform.structured.match ops{{["func.func"]}} in %root {TYPE}
transform.foreach %funcs : !transform.any_op {{
^bb0(%func: !transform.any_op):
  transform.sequence %func : !transform.any_op failures(suppress) {{
  ^bb0(%target: !transform.any_op):
    %0 = transform.repair_rank_casts %target {TYPE}
  }}
}}"""


def rewrite(command, functions, script):
    """Returns the printed functions after `script`. MLIR verifies them."""
    module = "\n".join([
        "module attributes {transform.with_named_sequence} {", *functions,
        "transform.named_sequence @__transform_main("
        "%root: !transform.any_op {transform.readonly}) {",
        script, "transform.yield }}"])
    output = subprocess.run([*command, "--mlir-print-local-scope"],
                            input=module, text=True, check=True,
                            stdout=subprocess.PIPE).stdout
    return re.findall(r"func\.func @.*?\n  }", output, re.DOTALL)


def check(command, programs, script, skip=lambda function: False):
    """Checks values, types and idempotence, and returns the functions."""
    before = [program.text(f"f{i}") for i, program in enumerate(programs)]
    after = rewrite(command, before, script)
    again = rewrite(command, after, script)
    for program, old, new, newer in zip(programs, before, after, again,
                                        strict=True):
        try:
            assert newer == new, f"a second application gives\n{newer}"
            assert skip(new) or run(new, program.arguments) == [
                view for _, _, view in program.results], "wrong elements"
        except AssertionError as error:
            raise SystemExit(f"{old}\nbecame\n{new}\n{error}")
    return after


def check_fold_rate(command, rng, count):
    programs = [Program(rng) for _ in range(count)]
    for program in programs:
        program.forget()
        program.expand(most_unknowns=1)
        program.keep()
    folded = sum("expand_shape %arg0" in function
                 for function in check(command, programs, FOLD))
    print(f"folded {folded} of {count} casts into expand_shape")
    assert folded >= 0.97 * count


def check_chains(command, rng, count):
    programs = [Program(rng) for _ in range(count)]
    for program in programs:
        program.forget()
        for _ in range(rng.randint(1, 5)):
            steps = [program.forget, program.collapse, program.subview]
            if len(program.view.sizes) < 4:
                steps.append(program.expand)
            if program.view.sizes:
                steps.append(program.transpose)
            rng.choice(steps)()
            if rng.random() < 0.3:
                program.keep()
        program.keep()
    assert check(command, programs, FOLD) == check(command, programs, FOLD_AT)


def check_repairs(command, rng, count):
    programs = [Program(rng) for _ in range(count)]
    certain = [program.cast_to_other_shape() for program in programs]
    for program in programs:
        program.keep()
    after = check(command, programs, REPAIR, skip=lambda text: "*" in text)
    for function, must_repair in zip(after, certain):
        assert not (must_repair and "*" in function), f"left:\n{function}"
    print(f"repaired {sum('*' not in f for f in after)} of {count} rank casts")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=400,
                        help="how many of each of the three kinds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("command", nargs=argparse.REMAINDER,
                        help="the command that interprets a module's script")
    options = parser.parse_args()
    for part in check_fold_rate, check_chains, check_repairs:
        part(options.command, random.Random(options.seed), options.programs)


if __name__ == "__main__":
    main()
