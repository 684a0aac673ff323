"""The steps of which random programs are made.

Each takes a program and two of its values, emits ops, and returns their value,
or None to have them taken back.
"""

import math

from program import INDICES, LIMIT, N, Program


def binary(p, a, b):
    maximum = "maximumf" if p.is_float else "maxsi"
    arith, named, function, error = p.random.choice([
        ("add" + p.suffix, "add", lambda x, y: x + y, a.error + b.error),
        ("sub" + p.suffix, "sub", lambda x, y: x - y, a.error + b.error),
        ("mul" + p.suffix, "mul", lambda x, y: x * y,
         a.size * b.error + b.size * a.error + a.error * b.error),
        (maximum, "max", max, max(a.error, b.error))])
    data = list(map(function, a.data, b.data))
    style = p.random.randrange(4)
    if style == 0:
        return p.result(f"arith.{arith} {a.name}, {b.name} $R : $T", data,
                        error)
    if style == 1:
        return p.generic([a, b], f"%r = arith.{arith} %i0, %i1 : $E", data,
                         error)
    init = p.random.choice([p.empty(), a.name])
    operands = f"ins({a.name}, {b.name} : $T, $T) outs({init} : $T)"
    if style == 2:
        return p.result(f"linalg.{named} $R {operands} -> $T", data, error)
    return p.result(f"linalg.map {{ arith.{arith} }} {operands} $R", data,
                    error)


def with_weights(p, a, _):
    return binary(p, a, p.weights())


def transpose(p, a, _):
    return p.result(
        f"linalg.transpose ins({a.name} : $T) outs({p.empty()} : $T) "
        "permutation = [1, 0] $R", [a[j, i] for i, j in INDICES], a.error)


def matmul(p, a, b):
    if p.random.random() < 0.7:
        b = p.weights()
        if p.random.random() < 0.5:
            b = transpose(p, b, None)
        if p.random.random() < 0.3:
            a, b = b, a
    init = p.random.choice([p.pick, p.weights, lambda: None])()
    if not init:
        start = p.random.choice([0, 0, 1])
        init = p.result(f"linalg.fill $R ins({p.scalar(start)} : $E) "
                        f"outs({p.empty()} : $T) -> $T", [start] * N * N, 0)
    data = [init[i, j] + sum(a[i, k] * b[k, j] for k in range(N))
            for i, j in INDICES]
    error = init.error + max(
        sum(abs(a[i, k]) * b.error + (abs(b[k, j]) + b.error) * a.error
            for k in range(N)) for i, j in INDICES)
    return p.result(f"linalg.matmul $R ins({a.name}, {b.name} : $T, $T) "
                    f"outs({init.name} : $T) -> $T", data, error)


def window(p, a, _):
    """Pools or convolves each element with the one above, over padding."""
    image, row = f"tensor<1x{N}x{N}x$E>", f"tensor<1x{N + 1}x{N}x$E>"
    name = p.random.choice(["pooling_nwc_max", "pooling_nwc_sum", "conv"])
    whole = p.result(
        f"tensor.expand_shape {a.name} [[0, 1], [2]] output_shape "
        f"[1, {N}, {N}] $R : $T into {image}", a.data, a.error)
    padded = p.result(
        f"tensor.pad {whole.name} low[0, 1, 0] high[0, 0, 0] {{\n"
        "^bb0(%a: index, %b: index, %c: index):\n"
        f"tensor.yield {p.scalar(0)} : $E\n}} $R : {image} to {row}",
        [0] * N + a.data, a.error)
    pairs = list(zip(padded.data, a.data))
    if name == "conv":
        name, shape = "depthwise_conv_1d_nwc_wc", f"tensor<2x{N}x$E>"
        taps = p.weights()
        kernel = p.emit(f"tensor.extract_slice {taps.name}[0, 0] [2, {N}] "
                        f"[1, 1] : $T to {shape}")
        data = [x * taps[0, j] + y * taps[1, j]
                for (x, y), (_, j) in zip(pairs, INDICES)]
        error = 2 * (a.error * taps.size + taps.error * (a.size + a.error))
    else:
        shape = "tensor<2x$E>"
        kernel = p.emit(f"tensor.empty() : {shape}")
        data = [x + y if "sum" in name else max(x, y, 0) for x, y in pairs]
        error = 2 * a.error
    init = p.emit(f"arith.constant dense<{p.text(0)}> : {image}")
    value = p.result(
        f"linalg.{name} $R ins({padded.name}, {kernel} : {row}, {shape}) "
        f"outs({init} : {image}) -> {image}", data, error)
    return p.result(f"tensor.collapse_shape {value.name} [[0, 1], [2]] $R : "
                    f"{image} into $T", data, value.error)


def relu(p, a, _):
    zero = p.scalar(0)
    compare = "cmpf ugt" if p.is_float else "cmpi sgt"
    return p.generic([a], f"%c = arith.{compare}, %i0, {zero} : $E\n"
                     f"%r = arith.select %c, %i0, {zero} : $E",
                     [max(x, 0) for x in a.data], a.error)


def shift_down(p, a, _):
    padded = f"tensor<{N + 1}x{N}x$E>"
    value = p.result(
        f"tensor.pad {a.name} low[1, 0] high[0, 0] {{\n"
        f"^bb0(%a: index, %b: index):\ntensor.yield {p.scalar(1)} : $E\n}} $R "
        f": $T to {padded}", [1] * N + a.data, a.error)
    return p.result(f"tensor.extract_slice {value.name}[0, 0] [{N}, {N}] "
                    f"[1, 1] $R : {padded} to $T", value.data[:-N], a.error)


def move_element(p, a, b):
    one = p.emit("arith.constant 1 : index")
    element = p.emit(f"tensor.extract {b.name}[{one}, {one}] : $T")
    data = [b[1, 1] if index == (1, 1) else a[index] for index in INDICES]
    return p.result(f"tensor.insert {element} into {a.name}[{one}, {one}] $R "
                    ": $T", data, max(a.error, b.error))


def row_maximum(p, a, _):
    data = list(map(max, a.rows))
    combine, lowest = ("arith.maximumf", -3.4e38) if p.is_float else (
        "arith.maxsi", -2**(int(p.element[1:]) - 1))
    rows = p.reduce_rows(a, combine, lowest, data)
    return p.result(
        f"linalg.broadcast ins({rows} : tensor<{N}x$E>) "
        f"outs({p.empty()} : $T) dimensions = [1] $R",
        [data[i] for i, _ in INDICES], a.error)


def loop(p, a, b):
    zero, one, two = (p.emit(f"arith.constant {i} : index") for i in range(3))
    data = [x + 2 * y for x, y in zip(a.data, b.data)]
    seen = p.range(data + a.data)
    value = p.result(
        f"scf.for %k = {zero} to {two} step {one} iter_args(%s = {a.name}) "
        f"-> $T {{\n%n = arith.add{p.suffix} %s, {b.name} {seen} : $T\n"
        "scf.yield %n : $T\n} $R", data,
        a.error + 2 * b.error + p.rounding(a.size + b.size))
    return value if a.size <= LIMIT else None


def choose(p, a, b):
    flag = p.random.random() < 0.5
    condition = p.emit(f"arith.constant {str(flag).lower()}")
    chosen = a if flag else b
    return p.result(p.random.choice([
        f"arith.select {condition}, {a.name}, {b.name} $R : $T",
        f"scf.if {condition} -> $T {{\nscf.yield {a.name} : $T\n}} else {{\n"
        f"scf.yield {b.name} : $T\n}} $R"]), chosen.data, chosen.error)


def call(p, a, _):
    name = f"{p.name}_{p.fresh()[1:]}"
    data = [x + x for x in a.data]
    visibility = p.random.choice(["private", ""])
    p.helpers.append(
        f"func.func {visibility} @{name}(%a: {p.type} {p.range(a.data)}) -> "
        f"{p.type} {{\ncf.br ^next(%a : {p.type})\n^next(%b: {p.type}):\n"
        f"%r = arith.add{p.suffix} %b, %b {p.range(data)} : {p.type}\n"
        f"return %r : {p.type}\n}}")
    return p.result(f"func.call @{name}({a.name}) $R : ($T) -> $T", data,
                    2 * a.error)


def recursion(p, a, b):
    """a + b + b, with a call for each term."""
    name = f"{p.name}_{p.fresh()[1:]}"
    data = [x + 2 * y for x, y in zip(a.data, b.data)]
    seen = p.range(data + a.data)
    signature = "($T, $T, i1) -> $T"
    p.helpers.append(
        f"func.func private @{name}(%s: $T {seen}, %b: $T {p.range(b.data)}, "
        f"%again: i1) -> $T {{\n%n = arith.add{p.suffix} %s, %b {seen} : $T\n"
        "cf.cond_br %again, ^again, ^done\n^done:\nreturn %n : $T\n^again:\n"
        f"%no = arith.constant false\n%r = call @{name}(%n, %b, %no) {seen} : "
        f"{signature}\nreturn %r : $T\n}}"
        .replace("$T", p.type))
    value = p.result(
        f"func.call @{name}({a.name}, {b.name}, "
        f"{p.emit('arith.constant true')}) $R : {signature}", data,
        a.error + 2 * b.error + p.rounding(a.size + b.size))
    return value if a.size <= LIMIT else None


def tanh(p, a, _):
    return p.result(f"math.tanh {a.name} $R : $T",
                    list(map(math.tanh, a.data)), a.error)


def sigmoid(p, a, _):
    powers = p.result(f"math.exp {a.name} $R : $T",
                      list(map(math.exp, a.data)), 0)
    one = p.emit("arith.constant dense<1.0> : $T")
    sums = p.result(f"arith.addf {powers.name}, {one} $R : $T",
                    [x + 1 for x in powers.data], 0)
    return p.result(f"arith.divf {powers.name}, {sums.name} $R : $T",
                    [x / (x + 1) for x in powers.data],
                    a.error / 4 + p.rounding(1))


def masked_softmax(p, a, _):
    masked = p.generic(
        [a], "%a = linalg.index 0 : index\n%b = linalg.index 1 : index\n"
        "%c = arith.cmpi ugt, %b, %a : index\n"
        "%f = arith.uitofp %c : i1 to $E\n"
        f"%m = arith.mulf %f, {p.scalar(-1e30)} : $E\n"
        "%r = arith.addf %i0, %m : $E",
        [a[i, j] - 1e30 * (j > i) for i, j in INDICES], 0)
    powers = p.result(f"math.exp {masked.name} $R : $T",
                      list(map(math.exp, masked.data)), 0)
    sums = list(map(sum, powers.rows))
    return p.generic(
        [powers, p.reduce_rows(powers, "arith.addf", 0, sums)],
        "%r = arith.divf %i0, %i1 : $E",
        [powers[i, j] / sums[i] for i, j in INDICES],
        a.error / 2 + p.rounding(1))


def normalize_zeros(p, a, b):
    """b + 0 / sqrt(0 + epsilon), which is NaN if epsilon is lost."""
    zeros = p.result(f"arith.subf {a.name}, {a.name} $R : $T", [0] * N * N, 0)
    epsilon = p.emit("arith.constant dense<1.0e-12> : $T")
    shifted = p.result(f"arith.addf {zeros.name}, {epsilon} $R : $T",
                       [1e-12] * N * N, 0)
    inverse = p.result(f"math.rsqrt {shifted.name} $R : $T", [1e6] * N * N, 0)
    zeros = p.result(f"arith.mulf {zeros.name}, {inverse.name} $R : $T",
                     zeros.data, 0)
    return p.result(f"arith.addf {b.name}, {zeros.name} $R : $T", b.data,
                    b.error)


def no_limit(p, a, _):
    largest = 2**(int(p.element[1:]) - 1) - 1
    limit = p.emit(f"arith.constant dense<{largest}> : $T")
    return p.result(f"arith.minsi {a.name}, {limit} : $T", a.data, 0)


def unsigned_shift(p, a, _):
    amount = p.emit(f"arith.constant dense<{int(p.element[1:]) - 4}> : $T")
    return p.result(f"arith.shrui {a.name}, {amount} : $T",
                    [15 * (x < 0) for x in a.data], 0)


COMMON_STEPS = [binary, binary, with_weights, transpose, matmul, matmul, relu,
                shift_down, move_element, row_maximum, window, loop, choose,
                call, recursion]
FLOAT_STEPS = [tanh, sigmoid, masked_softmax, normalize_zeros]
INT_STEPS = [no_limit, unsigned_shift]


def generate(name, seed, element, rounding):
    own = FLOAT_STEPS if element.startswith("f") else INT_STEPS
    return Program(name, seed, element, rounding, COMMON_STEPS + own)
