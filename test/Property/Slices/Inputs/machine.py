"""Evaluates printed functions made of slices, independently of MLIR."""

import itertools
import math
import re
from dataclasses import dataclass

VALUE = r"%[\w#-]+"
TYPE = r"(?:tensor|memref)<((?:[\d?]+x)*)f32(?:, strided<\[(.*?)\](.*?)>)?>"


@dataclass
class View:
    data: list
    offset: int
    shape: list
    strides: list

    @staticmethod
    def dense(shape, data):
        strides = [math.prod(shape[d + 1:]) for d in range(len(shape))]
        return View(list(data), 0, list(shape), strides)

    def positions(self):
        return [self.offset + sum(i * s for i, s in zip(index, self.strides))
                for index in itertools.product(*map(range, self.shape))]

    def elements(self):
        return [self.data[position] for position in self.positions()]

    def slice(self, offsets, sizes, steps):
        for offset, size, step, extent in zip(offsets, sizes, steps,
                                              self.shape, strict=True):
            assert size == 0 or 0 <= offset < extent, "out of bounds"
            assert size == 0 or 0 <= offset + (size - 1) * step < extent
        start = sum(o * s for o, s in zip(offsets, self.strides))
        return View(self.data, self.offset + start, sizes,
                    [a * b for a, b in zip(self.strides, steps)])

    def with_units(self, shape):
        """The same elements, with unit dimensions added or dropped."""
        rest = [(n, s) for n, s in zip(self.shape, self.strides) if n != 1]
        assert [n for n, _ in rest] == [n for n in shape if n != 1]
        strides = iter(s for _, s in rest)
        return View(self.data, self.offset, shape,
                    [0 if n == 1 else next(strides) for n in shape])


def check_type(view, line):
    """Checks each static fact of the last type on `line`."""
    shape, strides, offset = re.findall(TYPE, line)[-1]
    for stated, size in zip(shape.split("x")[:-1], view.shape, strict=True):
        assert stated in ("?", str(size)), f"wrong size: {line}"
    if strides:
        for stated, size, stride in zip(strides.split(", "), view.shape,
                                        view.strides, strict=True):
            assert size <= 1 or stated in ("?", str(stride)), line
        assert (offset.split(": ")[-1] or "0") in ("?", str(view.offset)), line
    return view


def split_functions(module):
    """Maps each function's name to its lines."""
    functions = {}
    for text in module.split("func.func @")[1:]:
        functions[text[:text.index("(")]] = [
            line.strip() for line in text.splitlines()]
    return functions


def result_names(text):
    for group in text.split(", "):
        name, _, count = group.partition(":")
        yield from (f"{name}#{i}" for i in range(int(count))) if count \
            else [name]


class Machine:
    def __init__(self, lines, arguments):
        names = re.findall(f"({VALUE}):", lines[0])
        self.values = dict(zip(names, arguments, strict=True))
        self.lines = iter(lines[1:])

    def run(self):
        """Runs up to the end of the region, and returns what it yields."""
        for line in self.lines:
            names, op = line.split(" = ", 1) if line[0] == "%" else ("", line)
            kind = re.match(r"[\w.}]+", op)[0]
            operands = [self.values.get(v) for v in re.findall(VALUE, op)]
            if kind in ("return", "scf.yield"):
                return operands
            method = getattr(self, kind.split(".")[-1])
            results = method(op, *operands)
            if kind == "tensor.parallel_insert_slice":
                return [results]
            if names:
                results = results if isinstance(results, list) else [results]
                self.values.update(zip(result_names(names), results))
        raise AssertionError("the function does not return")

    def lists(self, op):
        return [[self.values[e] if e[0] == "%" else int(e)
                 for e in text.split(", ") if e]
                for text in re.findall(r"\[([^][]*)\]", op.split(" : ")[0])]

    def constant(self, op):
        return int(op.split()[1])

    def muli(self, op, lhs, rhs):
        return lhs * rhs

    def addi(self, op, lhs, rhs):
        return lhs + rhs

    def apply(self, op, *operands):
        names, body = re.search(r"<(.*) -> \((.*)\)>", op).groups()
        scope = dict(zip(re.findall(r"\w+", names), operands, strict=True))
        return eval(body, {"__builtins__": {}}, scope)

    def dim(self, op, view, index):
        return view.shape[index]

    def cast(self, op, view):
        return check_type(view, op)

    def empty(self, op, *sizes):
        dynamic = iter(sizes)
        shape = [next(dynamic) if n == "?" else int(n)
                 for n in re.search(TYPE, op)[1].split("x")[:-1]]
        return View.dense(shape, [math.nan] * math.prod(shape))

    def extract_slice(self, op, view, *_):
        piece = view.slice(*self.lists(op))
        stated = re.findall(r"[%\w]+", re.findall(r"\[([^][]*)\]", op)[1])
        dynamic = iter(n for n, s in zip(piece.shape, stated) if s[0] == "%")
        shape = [next(dynamic) if n == "?" else int(n)
                 for n in re.findall(TYPE, op)[-1][0].split("x")[:-1]]
        return check_type(piece.with_units(shape), op)

    subview = extract_slice

    def insert_slice(self, op, piece, container, *_):
        result = View.dense(container.shape, container.elements())
        window = result.slice(*self.lists(op)).with_units(piece.shape)
        for position, element in zip(window.positions(), piece.elements()):
            result.data[position] = element
        return result

    parallel_insert_slice = insert_slice

    def expand_shape(self, op, view, *_):
        return check_type(view.with_units(self.lists(op)[-1]), op)

    def extract_strided_metadata(self, op, view):
        return [view, view.offset, *view.shape, *view.strides]

    def reinterpret_cast(self, op, base, *_):
        (offset,), sizes, strides = self.lists(op)
        return check_type(View(base.data, offset, sizes, strides), op)

    def add(self, op, lhs, rhs, _):
        return View.dense(lhs.shape, [
            a + b for a, b in zip(lhs.elements(), rhs.elements())])

    def call(self, op, view):
        """Each callee in these programs doubles its argument."""
        return self.add(op, view, view, view)

    def copy(self, op, source, _):
        return View.dense(source.shape, source.elements())

    def reshape(self, op, view, shape):
        return check_type(View.dense(shape, view.elements()), op)

    def select(self, op, condition, first, second):
        return first if condition else second

    def run_region(self, end="}"):
        results = self.run()
        assert next(self.lines) == end
        return results

    def execute_region(self, op):
        return self.run_region()

    def branch(self, op, condition):
        """Both regions run, since neither has side effects."""
        return self.select(op, condition, self.run_region("} else {"),
                           self.run_region())

    def in_parallel(self, op):
        pass

    def loop(self, op, *operands):
        """Loops in these programs run once, from zero."""
        self.values[re.search(VALUE, op)[0]] = 0
        carried = re.search(f"({VALUE}) = ({VALUE})\\) ->", op)
        self.values[carried[1]] = self.values[carried[2]]
        results = self.run_region()
        if "forall" in op:
            assert next(self.lines) == "}"
        return results

    forall = loop


setattr(Machine, "for", Machine.loop)
setattr(Machine, "if", Machine.branch)


def evaluate(lines, arguments):
    """The shape and the elements of each result. NaN stands for undefined."""
    return [(view.shape, [str(e) for e in view.elements()])
            for view in Machine(lines, arguments).run()]
