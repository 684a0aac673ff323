"""Writes a function of slices, and knows the arguments to run it on."""

import math
from dataclasses import dataclass, replace
from typing import Optional

from machine import View


@dataclass(frozen=True)
class Index:
    """A number, and how the program spells it."""

    value: int
    text: str

    @property
    def static(self):
        return None if self.text[0] == "%" else self.value


@dataclass(frozen=True)
class Shaped:
    name: str
    sizes: tuple
    # For a memref. None stands for a dynamic entry.
    strides: Optional[tuple] = None
    offset: Optional[int] = 0

    @property
    def type(self):
        def show(entry):
            return "?" if entry is None else str(entry)
        shape = "".join(show(size.static) + "x" for size in self.sizes)
        if self.strides is None:
            return f"tensor<{shape}f32>"
        strides = ", ".join(map(show, self.strides))
        return (f"memref<{shape}f32, "
                f"strided<[{strides}], offset: {show(self.offset)}>>")


@dataclass(frozen=True)
class Window:
    offsets: tuple
    sizes: tuple
    steps: tuple
    kept: tuple

    def __str__(self):
        return " ".join("[" + ", ".join(index.text for index in part) + "]"
                        for part in (self.offsets, self.sizes, self.steps))

    def keep(self, entries):
        return tuple(e for e, kept in zip(entries, self.kept) if kept)


def static(value):
    return Index(value, str(value))


def times(lhs, rhs):
    if lhs == 0 or rhs == 0:
        return 0
    return None if lhs is None or rhs is None else lhs * rhs


def doubling(name, type):
    return (f"linalg.add ins({name}, {name} : {type}, {type}) "
            f"outs({name} : {type}) -> {type}")


class Builder:
    def __init__(self, random, ambiguous):
        self.random = random
        # Whether one slice may both keep and drop unit dimensions.
        self.ambiguous = ambiguous
        self.dynamic = random.choice([0, 0.2, 0.5])
        # Whether steps may be negative or zero, and slices empty.
        self.odd = self.chance(0.25)
        # Stock passes mistake ambiguous slices, and can crash on a step of
        # zero or on an empty slice that runs backwards.
        self.can_lower = not ambiguous
        self.callees = []
        self.parameters, self.arguments = [], []
        self.constants, self.lines = [], []
        self.count = 0

    def chance(self, probability):
        return self.random.random() < probability

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def emit(self, op):
        name = self.name()
        self.lines.append(f"{name} = {op}")
        return name

    def parameter(self, name, type, argument):
        self.parameters.append(f"{name}: {type}")
        self.arguments.append(argument)

    def constant(self, value):
        name = self.name()
        self.constants.append(f"{name} = arith.constant {value} : index")
        return Index(value, name)

    def unknown(self, value):
        name = self.name()
        self.parameter(name, "index", value)
        return Index(value, name)

    def index(self, value):
        if not self.chance(self.dynamic):
            return static(value)
        return self.constant(value) if self.chance(0.2) \
            else self.unknown(value)

    def plus(self, base, step, count):
        """`base + step * count`, in a way that can be seen through."""
        value = base.value + step.value * count
        if base.static is not None and step.static is not None:
            return static(value)
        operands = [self.constant(index.value) if index.static is not None
                    else index for index in (base, step)]
        return Index(value, self.emit(
            f"affine.apply affine_map<(d0, d1) -> (d0 + d1 * {count})>"
            f"({operands[0].text}, {operands[1].text})"))

    def argument(self, sizes, memref=False):
        shape = [size.value for size in sizes]
        first = 10000 * len(self.arguments)
        view = View.dense(shape, range(first, first + math.prod(shape)))
        shaped = Shaped(self.name(), tuple(sizes))
        if memref:
            known = self.chance(0.6)
            shaped = replace(
                shaped, offset=0 if known else None,
                strides=tuple(s if known else None for s in view.strides))
        self.parameter(shaped.name, shaped.type, view)
        return shaped

    def container(self, memref=False):
        return self.argument(
            [self.index(self.random.choice([1, 2, 5, 8, 9, 12]))
             for _ in range(self.random.randint(1, 3))], memref)

    def empty(self, sizes):
        dynamic = ", ".join(s.text for s in sizes if s.static is None)
        shaped = Shaped("", tuple(sizes))
        return replace(shaped, name=self.emit(
            f"tensor.empty({dynamic}) : {shaped.type}"))

    def choose_kept(self, sizes):
        # Canonicalization makes a constant size of one a kept unit dimension.
        drop = self.chance(0.5) and (self.ambiguous or not any(
            f"{size.text} = arith.constant 1 : index" in self.constants
            for size in sizes))
        return tuple(
            size.static != 1
            or not (self.chance(0.6) if self.ambiguous and drop else drop)
            for size in sizes)

    def window(self, shaped, may_repeat=False):
        offsets, sizes, steps = [], [], []
        for extent in (size.value for size in shaped.sizes):
            step = self.random.choice([1, 1, 1, 2, 3])
            most = (extent - 1) // step + 1
            size = max(self.random.randint(min(1, most), most)
                       for _ in range(2))
            if self.odd:
                step *= self.random.choice([1, -1, -1] + [0] * may_repeat)
                size *= self.chance(0.95)
                self.can_lower &= step > 0 or step * size != 0
            reach = max(size - 1, 0) * abs(step)
            offset = self.random.randrange(max(extent - reach, 1))
            offset += reach * (step < 0)
            # The verifier checks even an empty slice's first and last element.
            passes = size or max(offset, offset - step) < extent
            offsets.append((self.index if passes else self.unknown)(offset))
            sizes.append(self.index(size))
            steps.append(self.index(step))
        return Window(tuple(offsets), tuple(sizes), tuple(steps),
                      self.choose_kept(sizes))

    def whole(self, sizes):
        rank = len(sizes)
        offsets = tuple(static(0) if size.value else self.unknown(0)
                        for size in sizes)
        return Window(offsets, tuple(sizes), (static(1),) * rank,
                      self.choose_kept(sizes))

    def read(self, source, window):
        piece = Shaped("", window.keep(window.sizes))
        op = "tensor.extract_slice"
        if source.strides is not None:
            op = "memref.subview"
            terms = [source.offset] + [
                times(o.static, s)
                for o, s in zip(window.offsets, source.strides)]
            piece = replace(
                piece, offset=None if None in terms else sum(terms),
                strides=window.keep(
                    times(step.static, s)
                    for step, s in zip(window.steps, source.strides)))
        return replace(piece, name=self.emit(
            f"{op} {source.name}{window} : {source.type} to {piece.type}"))

    def write(self, piece, into, window, parallel=False):
        text = (f"insert_slice {piece.name} into {into.name}{window} : "
                f"{piece.type} into {into.type}")
        if not parallel:
            return replace(into, name=self.emit("tensor." + text))
        self.lines += ["scf.forall.in_parallel {", "tensor.parallel_" + text,
                       "}", "}"]
        return None

    def maybe_cast(self, shaped):
        """Sometimes forgets the static sizes of a tensor."""
        if shaped.strides is not None or not self.chance(0.15):
            return shaped
        cast = Shaped("", tuple(
            self.constant(size.value) if size.static is not None else size
            for size in shaped.sizes))
        return replace(cast, name=self.emit(
            f"tensor.cast {shaped.name} : {shaped.type} to {cast.type}"))

    def double(self, tile):
        """Updates `tile` in place."""
        return replace(tile, name=self.emit(doubling(tile.name, tile.type)))

    def update(self, tile):
        """Doubles `tile` in place, now and then through a call."""
        if not self.chance(0.2):
            return self.double(tile)
        callee = f"@NAME_{len(self.callees)}"
        self.callees.append(
            f"func.func private {callee}(%x: {tile.type}) -> {tile.type} {{\n"
            f"%y = {doubling('%x', tile.type)}\nreturn %y : {tile.type}\n}}")
        return replace(tile, name=self.emit(
            f"func.call {callee}({tile.name}) : ({tile.type}) -> {tile.type}"))

    def copy(self, source, into):
        return replace(into, name=self.emit(
            f"linalg.copy ins({source.name} : {source.type}) "
            f"outs({into.name} : {into.type}) -> {into.type}"))

    def condition(self):
        name = self.name()
        self.parameter(name, "i1", self.chance(0.5))
        return name

    def select(self, first, second):
        return replace(first, name=self.emit(
            f"arith.select {self.condition()}, {first.name}, {second.name} : "
            f"{first.type}"))

    def branch(self, first, second, body):
        """Chooses between `body(first)` and `second`."""
        name = self.emit(f"scf.if {self.condition()} -> ({first.type}) {{")
        self.close_region(body(first), "} else {")
        self.close_region(second)
        return replace(first, name=name)

    def enclose(self, value, body):
        """Computes `body(value)` in a region of its own."""
        name = self.emit(f"scf.execute_region -> {value.type} {{")
        self.close_region(body(value))
        return replace(value, name=name)

    def reshape(self, value):
        """Keeps the sizes, which only the run can tell."""
        shape, type = self.name(), f"tensor<{len(value.sizes)}xindex>"
        self.parameter(shape, type, [size.value for size in value.sizes])
        return replace(value, name=self.emit(
            f"tensor.reshape {value.name}({shape}) : "
            f"({value.type}, {type}) -> {value.type}"))

    def snapshot(self, value):
        """Reads `value` here and now, into a buffer that nothing shares."""
        return self.copy(value, self.argument(value.sizes))

    def open_loop(self, init, parallel):
        """Returns the loop's result and the value that it carries."""
        carried = replace(init, name=self.name())
        head = (f"scf.forall ({self.name()}) in (1) shared_outs" if parallel
                else f"scf.for {self.name()} = {self.constant(0).text} to "
                f"{self.unknown(1).text} step {self.constant(1).text} "
                "iter_args")
        name = self.emit(
            f"{head}({carried.name} = {init.name}) -> ({init.type}) {{")
        return replace(init, name=name), carried

    def close_region(self, value, end="}"):
        self.lines += [f"scf.yield {value.name} : {value.type}", end]

    def finish(self, name, results):
        types = ", ".join(result.type for result in results)
        names = ", ".join(result.name for result in results)
        return "\n".join([
            f"func.func @{name}({', '.join(self.parameters)}) -> ({types}) {{",
            *self.constants, *self.lines, f"return {names} : {types}", "}",
            *self.callees, ""]).replace("NAME", name)
