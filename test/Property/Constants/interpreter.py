"""Runs the programs of programs.py from the text that mlir-opt prints.

Compiling a program takes far longer than transforming it, so this lets the
test check many more of them.
"""

import json
import re
from dataclasses import dataclass, field
from functools import lru_cache

# The probes' names are quoted.
VALUE = re.compile(r'(?<!")%[\w#-]+')
OP = re.compile(r"(?:(%[\w-]+)(?::(\d+))? = )?([\w.]+)(.*)")

# What an op gives, from its operands.
RULES = {
    "arith.subi": lambda a, b: a - b,
    "arith.xori": lambda a, b: a ^ b,
    "arith.trunci": lambda a: a % 2,
    "arith.cmpi": lambda a, b: a >= b,
    "tensor.empty": lambda: None,
    "tensor.extract": lambda tensor, at: tensor[at],
    "tensor.extract_slice": lambda tensor: tensor[::-1],
    "linalg.fill": lambda scalar, _: [scalar] * 4,
}


@dataclass
class Op:
    name: str
    results: list
    # The values in `text`, which include those that the op binds.
    values: list
    text: str
    regions: list = field(default_factory=list)


def parse_op(line):
    result, count, name, rest = OP.match(line).groups()
    results = ([f"{result}#{at}" for at in range(int(count))]
               if count else [result] if result else [])
    return Op(name.removeprefix("func."), results, VALUE.findall(rest), rest)


# Most lines come up in many functions.
remember = lru_cache(maxsize=1 << 16)
parse_leaf = remember(parse_op)


@remember
def parse_edges(text):
    return [(label, VALUE.findall(passed)) for label, passed
            in re.findall(r"(\^\w+)(\(.*?\))?", text)]


def parse(text):
    """Each function by name. A region maps labels to (arguments, ops)."""
    functions, open_ops = {}, []
    for line in map(str.strip, text.splitlines()):
        if line.startswith("}"):
            if "else" in line:
                open_ops[-1].regions.append({None: ([], [])})
            elif open_ops:
                open_ops.pop()
        elif line.startswith("^"):
            label = re.match(r"\^\w+", line)[0]
            open_ops[-1].regions[-1][label] = (VALUE.findall(line), [])
        elif line and not line.startswith("module"):
            op = parse_op(line) if line.endswith("{") else parse_leaf(line)
            if op.name == "func":
                functions[get_symbol(op.text)] = op
            else:
                _, ops = next(reversed(open_ops[-1].regions[-1].values()))
                ops.append(op)
            if line.endswith("{"):
                op.regions.append({None: ([], [])})
                open_ops.append(op)
    return functions


@remember
def get_symbol(text):
    return re.search(r"@(\w+)", text)[1]


@remember
def read_literal(text):
    if dense := re.search(r"dense<(.*?)>", text):
        data = json.loads(dense[1])
        return data if isinstance(data, list) else [data] * 4
    return int(text.split()[0])


class Interpreter:
    def __init__(self, text):
        self.functions = parse(text)
        self.printed = []

    def call(self, name, arguments):
        function = self.functions[name]
        return self.run_region(
            function.regions[0],
            dict(zip(function.values, arguments, strict=True)))

    def run_region(self, region, env):
        label = None
        while True:
            *ops, last = region[label][1]
            for op in ops:
                if op.name == "arith.constant":
                    env[op.results[0]] = read_literal(op.text)
                else:
                    env.update(zip(op.results, self.run_op(op, env),
                                   strict=True))
            if last.name in ["return", "scf.yield"]:
                return [env[value] for value in last.values]
            is_first = last.name == "cf.br" or env[last.values[0]]
            label, passed = parse_edges(last.text)[0 if is_first else 1]
            env.update(zip(region[label][0], [env[value] for value in passed]))

    def run_op(self, op, env):
        if op.name == "scf.for":
            _, lower, upper, step, *bindings = op.values
            state = [env[init] for init in bindings[1::2]]
            for _ in range(env[lower], env[upper], env[step]):
                env.update(zip(bindings[::2], state))
                state = self.run_region(op.regions[0], env)
            return state
        operands = [env[value] for value in op.values]
        if op.name == "call":
            return self.call(get_symbol(op.text), operands)
        if op.name == "scf.if":
            return self.run_region(op.regions[0 if operands[0] else 1], env)
        if op.name == "vector.print":
            self.printed += operands
            return []
        return [RULES[op.name](*operands)]


def run_main(text):
    """What @main prints."""
    interpreter = Interpreter(text)
    interpreter.call("main", [])
    return interpreter.printed
