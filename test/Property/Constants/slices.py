"""Looks up random chains of slices and reshapes of one constant.

The expected values come from picking the elements out of Python lists.
"""

import argparse
import itertools
import math
import random
import shlex
import subprocess
import sys
from pathlib import Path

PROBE = Path(__file__).parents[2] / "Constants" / "Inputs" / "probe.mlir"


def factor(rng, count):
    shape = []
    for _ in range(rng.randrange(3)):
        size = rng.choice([n for n in range(1, count + 1) if count % n == 0])
        shape.append(size)
        count //= size
    return rng.sample([*shape, count], len(shape) + 1)


def pick_range(rng, extent):
    stride = rng.choice([1, 1, 1, 2, -1, -2, 0])
    most = (extent - 1) // abs(stride) + 1 if stride else extent
    size = max(rng.randint(1, most), rng.randint(1, most))
    span = (size - 1) * abs(stride)
    low = rng.randrange(extent - span)
    return low + span * (stride < 0), size, stride


class Chain:
    def __init__(self, rng, name):
        self.rng, self.name, self.lines = rng, name, []
        self.element = rng.choice(["i8", "i1"])
        limit = rng.choice([2, 100]) if self.element == "i8" else 2
        self.shape = factor(rng, rng.choice([24, 36, 64]))
        self.data = [rng.randrange(limit)
                     for _ in range(math.prod(self.shape))]
        self.blob = f'{name}: "0x01000000{bytes(self.data).hex()}"'
        self.value = f"%{name}"
        if rng.random() < 0.5:
            text = f"dense_resource<{name}>"
        else:
            self.shape, text = [len(self.data)], self.spell()
        self.lines.append(f"%{name} = arith.constant {text} : {self.type()}")

    def type(self):
        return f"tensor<{'x'.join(map(str, self.shape))}x{self.element}>"

    def spell(self):
        words = [str(x == 1).lower() if self.element == "i1" else str(x)
                 for x in self.data]
        if len(set(words)) == 1:
            return f"dense<{words[0]}>"
        return f"dense<[{', '.join(words)}]>"

    def reshape(self, shape):
        old, kind = self.type(), f"tensor<{len(shape)}xindex>"
        self.shape, new = shape, f"%v{len(self.lines)}"
        self.lines += [f"{new}s = arith.constant dense<{shape}> : {kind}",
                       f"{new} = tensor.reshape {self.value}({new}s) : "
                       f"({old}, {kind}) -> {self.type()}"]
        self.value = new

    def slice(self):
        ranges = [pick_range(self.rng, extent) for extent in self.shape]
        pitches = [math.prod(self.shape[dim + 1:])
                   for dim in range(len(self.shape))]
        self.data = [self.data[sum(steps)] for steps in itertools.product(*(
            [(offset + at * stride) * pitch for at in range(size)]
            for (offset, size, stride), pitch in zip(ranges, pitches)))]
        offsets, sizes, strides = map(list, zip(*ranges))
        old, new = self.type(), f"%v{len(self.lines)}"
        self.shape = sizes
        self.lines.append(f"{new} = tensor.extract_slice {self.value}"
                          f"{offsets} {sizes} {strides} : {old} to "
                          f"{self.type()}")
        self.value = new

    def write(self):
        for _ in range(self.rng.randint(1, 4)):
            if self.rng.random() < 0.5:
                self.reshape(factor(self.rng, len(self.data)))
            self.slice()
        self.reshape([len(self.data)])
        return "\n".join([
            f"func.func @{self.name}() {{", *self.lines,
            f"// expected-remark @below {{{{{self.spell()} : "
            f"{self.type()}}}}}",
            f'"test.probe"({self.value}) : ({self.type()}) -> ()', "return }"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--opt", required=True,
                        help="the command for mlir-opt with the plugin")
    args = parser.parse_args()
    chains = [Chain(random.Random(f"{args.seed}/{index}"), f"c{index}")
              for index in range(args.programs)]
    blobs = ", ".join(chain.blob for chain in chains)
    text = "\n".join([*(chain.write() for chain in chains),
                      "{-# dialect_resources: {builtin: {" + blobs + "}} #-}"])
    command = [
        *shlex.split(args.opt), "--allow-unregistered-dialect",
        f"--transform-preload-library=transform-library-paths={PROBE}",
        "--transform-interpreter", "--verify-diagnostics"]
    sys.exit(subprocess.run(command, input=text, text=True,
                            stdout=subprocess.DEVNULL).returncode)


if __name__ == "__main__":
    main()
