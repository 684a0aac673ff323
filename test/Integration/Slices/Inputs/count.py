"""Tiles every model in every way, and counts what merging leaves."""

import subprocess
import sys
from pathlib import Path

models, upstream_script, *merge = sys.argv[1:]


def run(command, module):
    return subprocess.run(command, input=module, stdout=subprocess.PIPE,
                          text=True, check=True).stdout


def interpret(script, module):
    return run([
        "mlir-opt",
        f"--transform-preload-library=transform-library-paths={script}",
        "--transform-interpreter"], module)


def count_buffers(module):
    lowered = run(["mlir-opt",
                   "--one-shot-bufferize=bufferize-function-boundaries",
                   "--cse", "--canonicalize", "--cse", "--canonicalize"],
                  module)
    return lowered.count("memref.alloc"), lowered.count("memref.copy")


checked = 0
for model in sorted(Path(models).glob("*.mlir")):
    for tiling in sorted(Path(models, "tilings").glob("*.mlir")):
        tiled = interpret(tiling, model.read_text())
        if "_slice %" not in tiled:
            continue
        merged = run(merge, tiled)
        before, after = count_buffers(tiled), count_buffers(merged)
        ours = merged.count("_slice %")
        theirs = interpret(upstream_script, tiled).count("_slice %")
        print(f"{model.stem} {tiling.stem}: allocations and copies {before} "
              f"-> {after}, {ours} slices against upstream's {theirs}")
        assert after[0] <= before[0] and after[1] <= before[1]
        assert ours <= theirs
        checked += 1
assert checked >= 9
