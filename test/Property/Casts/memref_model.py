"""Memref views as lists of addresses, and a checker for printed IR.

A view here has no strides, so nothing is shared with MLIR's or Scalpel's
arithmetic on them.
"""

import itertools
import re
from dataclasses import dataclass
from math import prod


@dataclass
class View:
    """The sizes of a view, and its elements' addresses in row-major order."""

    sizes: list
    addresses: list

    @staticmethod
    def strided(sizes, strides, offset):
        return View(sizes, [
            offset + sum(i * stride for i, stride in zip(index, strides))
            for index in itertools.product(*map(range, sizes))])

    def select(self, sizes, steps, start):
        """A view of this one's elements, by their row-major positions."""
        positions = View.strided(sizes, steps, start).addresses
        return View(sizes, [self.addresses[i] for i in positions])

    def step(self, dim):
        return prod(self.sizes[dim + 1:])

    def stride(self, dim):
        """None if no two elements differ in `dim`."""
        if self.sizes[dim] < 2 or not self.addresses:
            return None
        return self.addresses[self.step(dim)] - self.addresses[0]

    def is_strided(self):
        strides = [self.stride(dim) or 0 for dim in range(len(self.sizes))]
        return not self.addresses or self == View.strided(
            self.sizes, strides, self.addresses[0])

    def reshape(self, sizes):
        assert prod(sizes) == len(self.addresses), "the volume changes"
        return View(sizes, self.addresses)

    def collapse(self, groups):
        return self.reshape([prod(self.sizes[dim] for dim in group)
                             for group in groups])

    def transpose(self, order):
        return self.select([self.sizes[dim] for dim in order],
                           [self.step(dim) for dim in order], 0)

    def subview(self, offsets, sizes, steps):
        return self.select(
            sizes, [step * self.step(dim) for dim, step in enumerate(steps)],
            sum(first * self.step(dim) for dim, first in enumerate(offsets)))


def show(extent):
    return "?" if extent is None else str(extent)


def read(text):
    return None if text == "?" else int(text)


@dataclass
class Type:
    """A ranked memref type. None is dynamic, or as `strides`, the identity."""

    sizes: list
    strides: list = None
    offset: int = 0

    def __str__(self):
        layout = ""
        if self.strides is not None:
            layout = (f", strided<[{', '.join(map(show, self.strides))}], "
                      f"offset: {show(self.offset)}>")
        shape = "".join(show(size) + "x" for size in self.sizes)
        return f"memref<{shape}f32{layout}, 1>"

    @staticmethod
    def parse(text):
        shape, strides, offset = re.fullmatch(
            r"memref<(.*)f32(?:, strided<\[(.*)\](?:, offset: (.*?))?>)?, 1>",
            text).groups()
        if strides is not None:
            strides = [read(s) for s in strides.split(", ") if s]
        return Type([read(s) for s in shape.split("x") if s], strides,
                    read(offset or "0"))

    def is_true_of(self, view):
        if len(self.sizes) != len(view.sizes) or any(
                claim not in (None, size)
                for claim, size in zip(self.sizes, view.sizes)):
            return False
        if self.strides is None:
            return view.addresses == list(range(len(view.addresses)))
        if view.addresses and self.offset not in (None, view.addresses[0]):
            return False
        return view.is_strided() and all(
            claim is None or view.stride(dim) in (None, claim)
            for dim, claim in enumerate(self.strides))


def _drop_unit_dims(view, written_sizes, result):
    """Keeps the dimensions that `result` has, judging by the static sizes."""
    dims = range(len(view.sizes))
    for kept in itertools.combinations(dims, len(result.sizes)):
        if ([written_sizes[dim] for dim in kept] == result.sizes and
                all(written_sizes[dim] == 1 for dim in {*dims} - {*kept})):
            return view.reshape([view.sizes[dim] for dim in kept])
    raise AssertionError("the subview's sizes are not those of its type")


def _evaluate_view(name, text, values, result):
    source = values[text.split()[0].split("[")[0]]
    lists = [re.findall(r"[%\w-]+", entries)
             for entries in re.findall(r"\[([^][]*)\]", text)]
    numbers = [[values[e] if e[0] == "%" else int(e) for e in entries]
               for entries in lists]
    if name == "memref.cast":
        return source
    if name == "memref.expand_shape":
        sizes = numbers[-1]
        groups = numbers[:len(source.sizes)]
        assert source.reshape(sizes).collapse(groups) == source, "wrong sizes"
        return source.reshape(sizes)
    if name == "memref.collapse_shape":
        return source.collapse([group for group in numbers if group])
    if name == "memref.transpose":
        order = re.findall(r"d(\d+)", text.split("->")[1])
        return source.transpose([int(dim) for dim in order])
    assert name == "memref.subview", f"unexpected op {name}"
    written = [None if e[0] == "%" else int(e) for e in lists[1]]
    return _drop_unit_dims(source.subview(*numbers), written, result)


def run(function, arguments):
    """Runs a printed function, checking every type. Returns its results."""
    values = {f"%arg{i}": value for i, value in enumerate(arguments)}
    for line in function.splitlines()[1:]:
        text, _, types = line.strip().partition(" : ")
        if text.startswith("return"):
            return [values[name] for name in re.findall(r"%\w+", text)]
        defined, _, name, text = text.split(" ", 3)
        operands = [values[value] for value in re.findall(r"%[\w-]+", text)]
        if name == "arith.constant":
            values[defined] = int(text)
        elif name == "arith.divui":
            values[defined] = operands[0] // operands[1]
        elif name == "memref.dim":
            values[defined] = operands[0].sizes[operands[1]]
        elif "*" in types.split()[-2]:
            values[defined] = operands[0]
        else:
            result = Type.parse(types[types.rindex("memref<"):])
            values[defined] = _evaluate_view(name, text, values, result)
            assert result.is_true_of(values[defined]), f"false type: {line}"
    raise AssertionError("no return")
