"""Random programs on 4x4 tensors, with their results and error bounds.

Each value is computed here in double precision or in exact integers. Its bound
assumes that every operand and every result was rounded to the new type.
"""

import random
import struct
from dataclasses import dataclass

N = 4
INDICES = [(row, column) for row in range(N) for column in range(N)]
PARALLEL = '["parallel", "parallel"]'
ALL = "affine_map<(a, b) -> (a, b)>"
ROW = "affine_map<(a, b) -> (a)>"
# No float value grows beyond this, which bounds every scale of an integer.
LIMIT = 3


@dataclass
class Value:
    name: str
    data: list
    error: float = 0

    def __getitem__(self, index):
        return self.data[index[0] * N + index[1]]

    @property
    def size(self):
        return max(map(abs, self.data))

    @property
    def rows(self):
        return [self.data[row * N:row * N + N] for row in range(N)]


class Program:
    """A function @`name` of two tensors, and the helpers that it calls."""

    def __init__(self, name, seed, element, rounding, steps):
        self.name = name
        self.random = random.Random(seed)
        self.element = element
        self.is_float = element.startswith("f")
        self.suffix = "f" if self.is_float else "i"
        self.type = f"tensor<{N}x{N}x{element}>"
        # The most that rounding changes a tensor of a given magnitude.
        self.rounding = rounding
        self.lines, self.helpers, self.resources = [], [], []
        self.count = 0
        self.inputs = [self.draw(name) for name in ("%x", "%y")]
        self.values = list(self.inputs)
        for _ in range(self.random.randint(1, 7)):
            start = len(self.lines)
            value = self.random.choice(steps)(self, self.pick(), self.pick())
            if value and value.size <= (LIMIT if self.is_float else 10**6):
                self.values.append(value)
            else:
                del self.lines[start:]
        self.results = [self.values[-1], self.pick()]

    def pick(self):
        return self.random.choice(self.values + self.values[-1:] * 2)

    def fresh(self):
        self.count += 1
        return f"%v{self.count}"

    def draw(self, name, size=1.0):
        data = [self.random.randint(-9, 9) for _ in INDICES]
        if self.is_float:
            data = [round(self.random.uniform(-size, size), 4) for _ in data]
        return self.value(name, data, 0)

    def value(self, name, data, error):
        size = max(map(abs, data))
        return Value(name, data, error + self.rounding(size + error))

    def text(self, number):
        return f"{number:.10e}" if self.is_float else str(number)

    def dense(self, value):
        rows = (", ".join(map(self.text, row)) for row in value.rows)
        return "dense<[[" + "], [".join(rows) + "]]>"

    def range(self, data):
        if not self.is_float:
            return ""
        return f"{{scalpel.range = [{min(data):.10e}, {max(data):.10e}]}}"

    def emit(self, op):
        name = self.fresh()
        self.lines.append(f"{name} = " + op.replace("$T", self.type)
                          .replace("$E", self.element))
        return name

    def result(self, op, data, error):
        """Emits `op`, in which $R stands for the range of `data`."""
        return self.value(self.emit(op.replace("$R", self.range(data))), data,
                          error)

    def scalar(self, number):
        return self.emit(f"arith.constant {self.text(number)} : $E")

    def empty(self):
        return self.emit("tensor.empty() : $T")

    def weights(self):
        value = self.draw("", 0.5)
        attribute = self.dense(value)
        if self.random.random() < 0.5:
            code = {"f32": "f", "f64": "d", "i32": "i", "i64": "q"}
            blob = struct.pack(f"<I{N * N}{code[self.element]}", 8,
                               *value.data)
            key = f"{self.name}_{self.fresh()[1:]}"
            self.resources.append(f'{key}: "0x{blob.hex()}"')
            attribute = f"dense_resource<{key}>"
        value.name = self.emit(f"arith.constant {attribute} : $T")
        return value

    def generic(self, inputs, body, data, error):
        """An elementwise op whose body makes %r of %i0, %i1 and so on."""
        types = ", ".join("$T" if isinstance(each, Value)
                          else f"tensor<{N}x$E>" for each in inputs)
        maps = [ALL if isinstance(each, Value) else ROW for each in inputs]
        names = ", ".join(getattr(each, "name", each) for each in inputs)
        arguments = "".join(f"%i{i}: $E, " for i in range(len(inputs)))
        attributes = self.range(data) and "attrs = $R"
        return self.result(
            f"linalg.generic {{indexing_maps = [{', '.join(maps + [ALL])}], "
            f"iterator_types = {PARALLEL}}} ins({names} : {types}) "
            f"outs({self.empty()} : $T) {attributes} {{\n"
            f"^bb0({arguments}%o: $E):\n{body}\nlinalg.yield %r : $E\n"
            "} -> $T", data, error)

    def reduce_rows(self, value, combine, start, data):
        row = f"tensor<{N}x$E>"
        empty = self.emit(f"tensor.empty() : {row}")
        init = self.emit(f"linalg.fill ins({self.scalar(start)} : $E) "
                         f"outs({empty} : {row}) -> {row}")
        return self.emit(
            f"linalg.reduce ins({value.name} : $T) outs({init} : {row}) "
            f"dimensions = [1] {self.range(data)} (%i: $E, %o: $E) {{\n"
            f"%r = {combine} %i, %o : $E\nlinalg.yield %r : $E\n}}")

    def __str__(self):
        arguments = ", ".join(
            f"{each.name}: {self.type} {self.range(each.data)}"
            for each in self.inputs)
        both = f"{self.type}, {self.type}"
        return "\n".join([
            *self.helpers,
            f"func.func @{self.name}({arguments}) -> ({both}) {{",
            *self.lines,
            f"return {', '.join(each.name for each in self.results)} : {both}",
            "}"])
