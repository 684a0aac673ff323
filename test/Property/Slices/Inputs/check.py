"""Merges the slices of seeded random programs, and checks the outcome."""

import argparse
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from typing import Optional

from builder import Builder
from machine import evaluate, split_functions
from programs import KINDS

BUFFERIZE = ["--one-shot-bufferize=bufferize-function-boundaries "
             "allow-return-allocs-from-loops"]
TIDY = ["--cse", "--canonicalize", "--cse", "--canonicalize"]
SLICE = r"extract_slice %|insert_slice %|subview %"


@dataclass
class Program:
    kind: str
    text: str
    arguments: list
    fewest: Optional[int]
    can_lower: bool


def generate(seed):
    kind = KINDS[seed % len(KINDS)]
    rng = random.Random(seed)
    # MLIR's own verifier rejects some ambiguous subviews.
    builder = Builder(rng, ambiguous=rng.random() < 0.5
                      and kind.__name__ != "subview_chain")
    results, fewest = kind(builder)
    return Program(kind.__name__, builder.finish(f"p{seed}", results),
                   builder.arguments, fewest, builder.can_lower)


def run(command, module):
    return subprocess.run([*command, "--mlir-print-local-scope"], input=module,
                          stdout=subprocess.PIPE, text=True, check=True).stdout


def count(pattern, lines):
    return len(re.findall(pattern, "\n".join(lines)))


def find_faults(programs, merge):
    """Yields a name and a fault. Missing the fewest slices is "extra"."""
    before = "".join(program.text for program in programs.values())
    after = run(merge, before)
    merged = split_functions(after)
    again = split_functions(run(merge, after))
    expected = {name: evaluate(lines, programs[name].arguments)
                for name, lines in split_functions(before).items()}
    for name, program in programs.items():
        if evaluate(merged[name], program.arguments) != expected[name]:
            yield name, "the values differ"
        if again[name] != merged[name]:
            yield name, "a second application changes it"
        if program.fewest and count(SLICE, merged[name]) > program.fewest:
            yield name, "extra"

    before = "".join(p.text for p in programs.values() if p.can_lower)
    after = run(merge, before)
    old, new = (split_functions(run(["mlir-opt", *BUFFERIZE, *TIDY], module))
                for module in (before, after))
    for name in old:
        for op in ("memref.alloc", "memref.copy"):
            if count(op, new[name]) > count(op, old[name]):
                yield name, f"merging adds a {op}"
    lowered = run(["mlir-opt", *BUFFERIZE, "--expand-strided-metadata"], after)
    for name, lines in split_functions(lowered).items():
        if not count(r"alloc|copy|linalg|scf", lines) and \
                evaluate(lines, programs[name].arguments) != expected[name]:
            yield name, "stock lowering reads other elements"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("merge", nargs=argparse.REMAINDER,
                        help="a command that merges the slices on its input")
    options = parser.parse_args()

    seeds = range(options.seed, options.seed + options.count)
    wrong = extra = known = 0
    for start in range(0, len(seeds), 2000):
        programs = {f"p{seed}": generate(seed)
                    for seed in seeds[start:start + 2000]}
        known += sum(p.fewest is not None for p in programs.values())
        for name, fault in find_faults(programs, options.merge):
            print(f"{name} ({programs[name].kind}): {fault}")
            if fault == "extra":
                extra += 1
            else:
                wrong += 1
                print(programs[name].text)
    share = 1 - extra / known
    print(f"{wrong} faults; {share:.1%} of {known} end at the fewest slices")
    return 1 if wrong or share < 0.97 else 0


if __name__ == "__main__":
    sys.exit(main())
