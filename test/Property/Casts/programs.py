"""Random valid functions made of casts and views."""

from math import prod

from memref_model import Type, View


def multiply(lhs, rhs):
    if lhs == 0 or rhs == 0:
        return 0
    return None if None in (lhs, rhs) else lhs * rhs


def strides_of(type_):
    """The strides that MLIR gives a type."""
    if type_.strides is not None:
        return type_.strides
    return [prod(inner) if all(inner) else None for inner in
            (type_.sizes[dim + 1:] for dim in range(len(type_.sizes)))]


def is_identity(type_):
    return type_.strides is None or (type_.strides, type_.offset) == ([1], 0)


class Program:
    """A function under construction, which knows the views that it returns."""

    def __init__(self, rng):
        self.rng = rng
        self.lines, self.parameters, self.arguments = [], [], []
        self.results = []
        sizes = [rng.choice([1, 1, 2, 3, 4, 4, 6, 8, 12] * 4 + [0])
                 for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 2, 3, 3, 3]))]
        if rng.random() < 0.5:
            self.view, self.type = View(sizes, [*range(prod(sizes))]), Type(
                self.hide(sizes, 0.2))
        else:
            padded = [size + rng.choice([0, 0, 1]) or 1 for size in sizes]
            strides = [prod(padded[dim + 1:]) for dim in range(len(sizes))]
            offset = rng.choice([0, 5])
            self.view = View.strided(sizes, strides, offset)
            self.type = Type(self.hide(sizes, 0.2), self.hide(strides, 0.1),
                             *self.hide([offset], 0.2))
        self.value = self.argument(self.type, self.view)
        self.source = self.type

    def hide(self, extents, chance):
        return [None if self.rng.random() < chance else e for e in extents]

    def argument(self, type_, value):
        name = f"%a{len(self.arguments)}"
        self.parameters.append(f"{name}: {type_}")
        self.arguments.append(value)
        return name

    def define(self, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def index(self, number, opaque):
        if opaque:
            return self.argument("index", number)
        return self.define(f"arith.constant {number} : index")

    def add(self, op, operands, word, type_, view):
        self.value = self.define(f"memref.{op} {self.value}{operands} : "
                                 f"{self.type} {word} {type_}")
        self.type, self.view = type_, view

    def keep(self):
        self.results.append((self.value, self.type, self.view))

    def text(self, name):
        values, types, _ = zip(*self.results)
        types = ", ".join(map(str, types))
        return "\n".join([
            f"func.func @{name}({', '.join(self.parameters)}) -> ({types}) {{",
            *self.lines, f"return {', '.join(values)} : {types}", "}"])

    def forget(self):
        result = Type(self.hide(self.type.sizes, 0.6))
        if self.type.strides is not None or self.rng.random() < 0.3:
            result.strides = self.hide(strides_of(self.type), 0.5)
            [result.offset] = self.hide([self.type.offset], 0.5)
        self.add("cast", "", "to", result, self.view)

    def factor(self, size, count):
        factors = []
        for _ in range(count - 1):
            factors.append(self.rng.choice(
                [f for f in range(1, (size or 3) + 1) if size % f == 0]))
            size //= factors[-1]
        factors.append(size)
        self.rng.shuffle(factors)
        return factors

    def expand(self, most_unknowns=3):
        """`most_unknowns` limits the groups that the source has static."""
        groups, sizes, shape, written, strides = [], [], [], [], []
        for dim, stride in enumerate(strides_of(self.type)):
            group = self.factor(self.view.sizes[dim], self.rng.randint(1, 3))
            static = group
            while self.type.sizes[dim] is None and None not in static:
                static = self.hide(group, 0.6)
            unknowns = 3
            if most_unknowns < 3 and self.source.sizes[dim] is not None:
                unknowns = most_unknowns
            for size, claim in zip(group, static):
                if claim is not None or self.rng.random() < 0.15:
                    written.append(str(size))
                    continue
                opaque = unknowns > 0 and self.rng.random() < 0.5
                unknowns -= opaque
                written.append(self.index(size, opaque))
            inner = [stride]
            for claim in static[:0:-1]:
                inner.insert(0, multiply(inner[0], claim))
            groups.append([*range(len(sizes), len(sizes) + len(group))])
            sizes, shape = sizes + group, shape + static
            strides += inner
        if not groups:
            sizes, shape, written, strides = [1], [1], ["1"], [1]
        result = Type(shape, None if is_identity(self.type) else strides,
                      self.type.offset)
        self.add("expand_shape",
                 f" {groups} output_shape [{', '.join(written)}]", "into",
                 result, self.view.reshape(sizes))

    def collapse(self):
        groups = []
        for dim in range(len(self.view.sizes)):
            if not groups or self.rng.random() < 0.4:
                groups.append([])
            groups[-1].append(dim)
        view = self.view.collapse(groups)
        if not view.is_strided() or not (view.addresses
                                         or is_identity(self.type)):
            return
        sizes = self.type.sizes
        shapes = [[sizes[dim] for dim in group] for group in groups]
        result = Type([None if None in s else prod(s) for s in shapes])
        if not is_identity(self.type):
            result.strides, result.offset = [], self.type.offset
            for group in groups:
                inner = max([group[0]] + [d for d in group if sizes[d] != 1])
                result.strides.append(
                    None if inner != group[0] and sizes[inner] is None
                    else self.type.strides[inner])
            # A dynamic size of 1 may have any stride, but MLIR rejects some.
            if any(self.view.sizes[dim] == 1 and sizes[dim] is None and
                   self.type.strides[dim] is not None
                   for group in groups for dim in group[:-1]):
                return
        self.add("collapse_shape", f" {groups}", "into", result, view)

    def transpose(self):
        order = [*range(len(self.view.sizes))]
        self.rng.shuffle(order)
        strides = strides_of(self.type)
        result = Type([self.type.sizes[dim] for dim in order],
                      [strides[dim] for dim in order], self.type.offset)
        before, after = (", ".join(f"d{dim}" for dim in dims)
                         for dims in (sorted(order), order))
        self.add("transpose", f" ({before}) -> ({after})", "to", result,
                 self.view.transpose(order))

    def subview(self):
        if not self.view.addresses:
            return
        offsets = [self.rng.randrange(size) for size in self.view.sizes]
        steps = [self.rng.choice([1, 1, 2]) for _ in offsets]
        sizes = [self.rng.randint(1, (size - first - 1) // step + 1) for
                 size, first, step in zip(self.view.sizes, offsets, steps)]
        lists = [offsets, sizes, steps]
        static = [self.hide(numbers, 0.25) for numbers in lists]
        operands = " ".join("[" + ", ".join(
            self.index(number, self.rng.random() < 0.5) if claim is None
            else str(number) for number, claim in zip(*pair)) + "]"
            for pair in zip(lists, static))
        source = strides_of(self.type)
        terms = [self.type.offset, *map(multiply, static[0], source)]
        strides = [*map(multiply, static[2], source)]
        kept = [dim for dim, size in enumerate(static[1])
                if size != 1 or self.rng.random() < 0.5]
        if not verifier_accepts_drop(static[1], strides, kept):
            kept = range(len(sizes))
        result = Type([static[1][dim] for dim in kept],
                      [strides[dim] for dim in kept],
                      None if None in terms else sum(terms))
        self.add("subview", operands, "to", result, self.view.subview(
            *lists).reshape([sizes[dim] for dim in kept]))

    def cast_to_other_shape(self):
        """Returns whether a repair has to exist."""
        if self.rng.random() < 0.5:
            sizes = self.factor(prod(self.view.sizes), self.rng.randint(1, 4))
            shape = sizes[:]
            # Beside a size of 0, a dynamic size could be meant as anything.
            if self.view.addresses and (None in self.type.sizes
                                        or self.rng.random() < 0.2):
                shape[self.rng.randrange(len(shape))] = None
            certain = (self.type.strides is None and self.view.addresses
                       and None not in self.type.sizes)
        else:
            dims = [pair for pair in zip(self.view.sizes, self.type.sizes)
                    if pair[1] != 1]
            for _ in range(self.rng.randint(0, 2)):
                dims.insert(self.rng.randint(0, len(dims)), (1, 1))
            sizes, shape = [d[0] for d in dims], [d[1] for d in dims]
            certain = self.view.addresses
        if len(sizes) == len(self.view.sizes) and None in (
                shape + self.type.sizes):
            sizes, shape = sizes + [1], shape + [1]
        result = Type(shape)
        if self.type.strides is not None:
            result = Type(shape, [None] * len(shape), None)
        self.add("cast", "", "to", "memref<*xf32, 1>", self.view)
        self.add("cast", "", "to", result, self.view.reshape(sizes))
        return bool(certain) and sizes != self.source.sizes


def verifier_accepts_drop(sizes, strides, kept):
    """Of unit dimensions with equal strides, MLIR expects the first to go."""
    wanted = [strides[dim] for dim in kept]
    left = dict(enumerate(strides))
    for dim, stride in enumerate(strides):
        if sizes[dim] == 1 and (
                [*left.values()].count(stride) > wanted.count(stride)):
            del left[dim]
    return [*left.values()] == wanted
