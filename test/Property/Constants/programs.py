"""Random call graphs, as MLIR text and as Python closures that run them.

Each value also lists the values that it may be a copy of. That graph gives a
lower bound on what the analysis must find.
"""

from dataclasses import dataclass, field
from typing import Callable, Optional

SCALAR, TENSOR = "i32", "tensor<4xi32>"


@dataclass(eq=False)
class Value:
    name: str
    type: str
    # A literal's value; or what it copies; or, with `rule`, is computed from.
    literal: object = None
    sources: list = field(default_factory=list)
    rule: Optional[Callable] = None
    opaque: bool = False


@dataclass
class Block:
    values: list
    lines: list = field(default_factory=list)
    steps: list = field(default_factory=list)

    def run(self, env):
        for step in self.steps:
            step(env)


@dataclass
class Function:
    name: str
    public: bool
    arguments: list
    # Stands for whatever it returns.
    result: Value
    run: Optional[Callable] = None


class Program:
    """Functions that spend one unit of fuel on each call, so all runs end."""

    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.values, self.text = [], []
        # The probed values by name, and what the probes saw, in order.
        self.probes, self.trace = {}, []
        # Few distinct literals make agreement common.
        self.literals = range(rng.choice([1, 2, 2, 3]))
        self.functions = [self.declare(f"{name}_f{index}")
                          for index in range(rng.randint(2, 5))]
        for function in self.functions:
            self.define(function)
        self.entry = Function(name, True, [], self.value(SCALAR))
        self.define(self.entry)

    def value(self, type, **facts):
        value = Value(f"%{self.name}_{len(self.values)}", type, **facts)
        self.values.append(value)
        return value

    def any_type(self):
        return self.rng.choice([SCALAR, SCALAR, TENSOR])

    def declare(self, name):
        public = self.rng.random() < 0.15
        arguments = [self.value(self.any_type(), opaque=public)
                     for _ in range(self.rng.randint(1, 3))]
        return Function(name, public, arguments, self.value(self.any_type()))

    def pick(self, block, type):
        known = [value for value in block.values if value.type == type]
        if known and self.rng.random() < 0.8:
            return self.rng.choice(known)
        first = self.rng.choice(self.literals)
        data = first if type == SCALAR else self.rng.choice(
            [(first,) * 4, (first, 5, 6, 7)])
        value = self.value(type, literal=data)
        text = data if type == SCALAR else f"dense<{list(data)}>"
        return self.emit(block, value, f"arith.constant {text} : {type}",
                         lambda env: data)

    def emit(self, block, value, text, compute):
        block.lines.append(f"{value.name} = {text}")
        block.steps.append(lambda env: env.__setitem__(value, compute(env)))
        block.values.append(value)
        return value

    def derive(self, block, source, type, text, rule):
        value = self.value(type, sources=[source], rule=rule)
        return self.emit(block, value, text, lambda env: rule(env[source]))

    def element(self, block, tensor):
        at = self.rng.randrange(4)
        return self.derive(
            block, tensor, SCALAR,
            f"tensor.extract {tensor.name}[%i{at}] : {TENSOR}",
            lambda data: data[at])

    def add_derived(self, block, depth):
        source = self.pick(block, self.any_type())
        if source.type == SCALAR:
            self.derive(block, source, TENSOR,
                        f"linalg.fill ins({source.name} : i32) "
                        f"outs(%empty : {TENSOR}) -> {TENSOR}",
                        lambda data: (data,) * 4)
        elif self.rng.random() < 0.5:
            self.element(block, source)
        else:
            self.derive(block, source, TENSOR,
                        f"tensor.extract_slice {source.name}[3] [4] [-1] "
                        f": {TENSOR} to {TENSOR}", lambda data: data[::-1])

    def add_varying(self, block, depth):
        source = self.pick(block, SCALAR)
        self.emit(block, self.value(SCALAR, opaque=True),
                  f"arith.xori {source.name}, %fuel : i32",
                  lambda env: env[source] ^ env["fuel"])

    def add_probe(self, block, depth):
        value = self.pick(block, self.any_type())
        if value.type == TENSOR:
            value = self.element(block, value)
        self.probes[value.name] = value
        block.lines.append(
            f'vector.print {value.name} : i32 {{probe = "{value.name}"}}')
        block.steps.append(lambda env: self.trace.append((value, env[value])))

    def add_call(self, block, depth):
        callee = self.rng.choice(self.functions)
        operands = [self.pick(block, argument.type)
                    for argument in callee.arguments]
        for argument, operand in zip(callee.arguments, operands):
            argument.sources.append(operand)
        result = self.value(callee.result.type, sources=[callee.result])
        self.emit(
            block, result,
            f"func.call @{callee.name}(%less, {names(operands)}) "
            f": (i32, {types(operands)}) -> {result.type}",
            lambda env: callee.run(env["fuel"] - 1,
                                   [env[operand] for operand in operands]))

    def nested(self, values, depth, count):
        block = Block(list(values))
        makers = [self.add_derived, self.add_varying, self.add_probe,
                  self.add_probe, self.add_call, self.add_call]
        if depth < 2:
            makers += [self.add_if, self.add_loop]
        for _ in range(count):
            self.rng.choice(makers)(block, depth)
        return block

    def add_if(self, block, depth):
        type = self.any_type()
        arms = [self.nested(block.values, depth + 1, 1) for _ in range(2)]
        yields = [self.pick(arm, type) for arm in arms]
        odd, even = (region(arm, [value]) for arm, value in zip(arms, yields))

        def compute(env):
            taken = 1 - env["fuel"] % 2
            arms[taken].run(env)
            return env[yields[taken]]
        self.emit(block, self.value(type, sources=yields),
                  f"scf.if %odd -> {type} {odd} else {even}", compute)

    def add_loop(self, block, depth):
        type, trips = self.any_type(), self.rng.randrange(3)
        inits = [self.pick(block, type) for _ in range(2)]
        carried = [self.value(type, sources=[init]) for init in inits]
        body = self.nested(block.values[-1:] + carried, depth + 1, 1)
        yields = [self.pick(body, type) for _ in carried]
        for value, again in zip(carried, yields):
            value.sources.append(again)
        results = [self.value(type, sources=[value]) for value in carried]
        bindings = ", ".join(f"{value.name} = {init.name}"
                             for value, init in zip(carried, inits))
        block.lines.append(
            f"{names(results)} = scf.for {carried[0].name}_i = %i0 to "
            f"%i{trips} step %i1 iter_args({bindings}) -> ({types(carried)}) "
            + region(body, yields))

        def step(env):
            state = [env[init] for init in inits]
            for _ in range(trips):
                env.update(zip(carried, state))
                body.run(env)
                state = [env[value] for value in yields]
            env.update(zip(results, state))
        block.steps.append(step)
        block.values += results

    def define(self, function):
        """Without fuel, a function takes a branch that makes no call."""
        type = function.result.type
        head = Block(list(function.arguments))
        early = self.pick(head, type)
        body = self.nested(head.values, 0, self.rng.randint(3, 6))
        if not function.arguments:
            self.add_call(body, 0)
            self.add_call(body, 0)
        late = self.pick(body, type)
        function.result.sources += [early, late]
        signature = "".join(f", {argument.name}: {argument.type}"
                            for argument in function.arguments)
        self.text += [
            f"func.func {'' if function.public else 'private '}"
            f"@{function.name}(%fuel: i32{signature}) -> {type} {{",
            *(f"%i{at} = arith.constant {at} : index" for at in range(4)),
            "%one = arith.constant 1 : i32",
            "%less = arith.subi %fuel, %one : i32",
            "%odd = arith.trunci %fuel : i32 to i1",
            "%go = arith.cmpi sge, %fuel, %one : i32",
            f"%empty = tensor.empty() : {TENSOR}", *head.lines,
            f"cf.cond_br %go, ^body, ^exit({early.name} : {type})",
            "^body:", *body.lines,
            f"cf.br ^exit({late.name} : {type})" if self.rng.random() < 0.5
            else f"return {late.name} : {type}",
            f"^exit(%result: {type}):", f"return %result : {type}", "}"]

        def run(fuel, arguments):
            env = {"fuel": fuel, **dict(zip(function.arguments, arguments))}
            head.run(env)
            if fuel < 1:
                return env[early]
            body.run(env)
            return env[late]
        function.run = run

    def evident_constants(self):
        """The probes that one literal alone can reach, with its value."""
        reaching = {value: {None} if value.opaque else
                    {value.literal} - {None} for value in self.values}
        size = None
        while size != (size := sum(map(len, reaching.values()))):
            for value, held in reaching.items():
                for source in value.sources:
                    found = reaching[source]
                    if value.rule:
                        found = {value.rule(data) if len(found) == 1
                                 and data is not None else None
                                 for data in found}
                    held |= found
        return {name: min(reaching[value])
                for name, value in self.probes.items()
                if len(reaching[value]) == 1 and None not in reaching[value]}


def names(values):
    return ", ".join(value.name for value in values)


def types(values):
    return ", ".join(value.type for value in values)


def region(block, yields):
    return "\n".join(["{", *block.lines,
                      f"scf.yield {names(yields)} : {types(yields)}", "}"])
