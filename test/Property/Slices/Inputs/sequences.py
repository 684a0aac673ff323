"""Applies the ops in seeded random sequences, and checks the elements."""

import argparse
import random
import re
import sys
from pathlib import Path

from check import generate, run
from machine import evaluate, split_functions

# Each step leaves a program that the machine can evaluate.
STEPS = [
    "transform.merge_consecutive_slices %t",
    "transform.fold_cast_expand %t",
    "transform.repair_rank_casts %t",
    "transform.propagate_call_constants %t {specialize}",
    "transform.retype_function_tensors %f from f32 to f64 : (!op) -> !op\n"
    "transform.retype_function_tensors %f from f64 to f32",
    *("transform.apply_patterns_at %t { transform.apply_patterns."
      f"{patterns} }} {{nested}}"
      for patterns in ["tensor.merge_consecutive_slices",
                       "memref.merge_consecutive_slices",
                       "memref.fold_cast_expand"]),
]
# A handle is taken once, so later steps see it after earlier ones changed it.
HANDLES = {"%f": '"func.func"', "%r": '"tensor.extract_slice"',
           "%w": '"tensor.insert_slice", "memref.subview"'}
BATCH = 60


def write_script(rng, path):
    lines = [f"{name} = transform.structured.match ops{{[{ops}]}} in %root"
             for name, ops in HANDLES.items()]
    lines += [step.replace("%t", rng.choice(list(HANDLES)))
              for step in rng.choices(STEPS, k=5)]
    path.write_text(
        "!op = !transform.any_op\n"
        "module attributes {transform.with_named_sequence} {\n"
        "transform.named_sequence @__transform_main(%root: !op) {\n"
        + "".join(f"{line} : (!op) -> !op\n" for line in lines)
        + "transform.yield\n}}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1380)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("script", type=Path, help="a file to write scripts to")
    parser.add_argument("opt", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    changed = 0
    for start in range(options.seed, options.seed + options.count, BATCH):
        programs = {f"p{seed}": generate(seed)
                    for seed in range(start, start + BATCH)}
        write_script(random.Random(start), options.script)
        text = "".join(program.text for program in programs.values())
        before = split_functions(text)
        output = run([
            *options.opt, "--transform-preload-library="
            f"transform-library-paths={options.script}",
            "--transform-interpreter"], text)
        # Accumulators stay f64. All values are exact in both types.
        after = split_functions(re.sub(r"arith\.(extf|truncf)", "tensor.cast",
                                       output.replace("f64", "f32")))
        for name, program in programs.items():
            assert evaluate(after[name], program.arguments) == \
                evaluate(before[name], program.arguments), program.text
            changed += len(after[name]) < len(before[name])
    print(f"{changed} programs became shorter, and none is wrong")
    return 0 if changed else 1


if __name__ == "__main__":
    sys.exit(main())
