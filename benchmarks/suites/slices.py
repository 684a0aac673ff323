"""merge_consecutive_slices against upstream's slice-merging patterns."""

import random
from typing import Callable, Iterator, Sequence

from harness import Bench, Row

MERGE = "transform.merge_consecutive_slices %root : (!op) -> !op"
HOLD = ('%held = transform.structured.match ops{["tensor.extract_slice", '
        '"tensor.insert_slice"]} in %root : (!op) -> !op\n')
USE = "\ntransform.num_associations %held : (!op) -> !transform.param<i64>"
# On a whole module, apply_dce is quadratic by itself.
ERASE_DEAD = """
%functions = transform.structured.match ops{["func.func"]} in %root
  : (!op) -> !op
transform.apply_dce to %functions : !op"""
# Users come before their producers in this handle.
BACKWARDS = """
%return = transform.structured.match ops{["func.return"]} in %root
  : (!op) -> !op
%values = transform.get_operand %return[all] : (!op) -> !transform.any_value
%slices = transform.get_defining_op %values : (!transform.any_value) -> !op
"""
EACH_SLICE = """transform.foreach %held : !op {
^bb0(%slice: !op):
  transform.merge_consecutive_slices %slice : (!op) -> !op
}"""
MERGE_SLICES = "transform.merge_consecutive_slices %slices : (!op) -> !op"
PATTERNS_AT = """transform.apply_patterns_at %root {
  transform.apply_patterns.tensor.merge_consecutive_slices
} {nested} : (!op) -> !op"""
ARGUMENTS = ("%t: tensor<64x64xf32>, %m: memref<64x64xf32>, "
             "%i: index, %j: index")

# The lines of one site, the value that it computes, and that value's type.
Site = tuple[list[str], str, str]
MakeSite = Callable[[random.Random, int], Site]


def patterns(name: str) -> str:
    return ("transform.apply_patterns to %root "
            f"{{ transform.apply_patterns.{name} }} : !op")


UPSTREAM = patterns("tensor.merge_consecutive_insert_extract_slice")
UPSTREAM_SUBVIEWS = patterns("memref.fold_memref_alias_ops")


def offset(rng: random.Random) -> str:
    return rng.choice(["%i", "%j", *map(str, range(4))])


def extract_chain(rng: random.Random, n: int) -> Site:
    lines, value, size, type_ = [], "%t", 64, "tensor<64x64xf32>"
    for level in range(rng.randint(2, 4)):
        size //= 2
        new = f"tensor<{size}x{size}xf32>"
        lines.append(f"%v{n}_{level} = tensor.extract_slice {value}"
                     f"[{offset(rng)}, {offset(rng)}] [{size}, {size}] [1, 1]"
                     f" : {type_} to {new}")
        value, type_ = f"%v{n}_{level}", new
    return lines, value, type_


def insert_chain(rng: random.Random, n: int) -> Site:
    """Adds unit dimensions one at a time, and then inserts into a grid."""
    shape = [8, 8]
    value, type_ = f"%p{n}", "tensor<8x8xf32>"
    lines = [f"{value} = tensor.empty() : {type_}"]
    depth = rng.randint(2, 4)
    for level in range(depth):
        shape = [1] + shape
        last = level == depth - 1
        into = [4] * (len(shape) - 2) + [64, 64] if last else shape
        offsets = [offset(rng) if last else "0" for _ in shape]
        new = f"tensor<{'x'.join(map(str, into))}xf32>"
        lines += [f"%e{n}_{level} = tensor.empty() : {new}",
                  f"%v{n}_{level} = tensor.insert_slice {value} into "
                  f"%e{n}_{level}[{', '.join(offsets)}] {shape} "
                  f"{[1] * len(shape)} : {type_} into {new}"]
        value, type_ = f"%v{n}_{level}", new
    return lines, value, type_


def mixed_chain(rng: random.Random, n: int) -> Site:
    return (insert_chain if rng.random() < 0.25 else extract_chain)(rng, n)


def dead_chain(rng: random.Random, n: int) -> Site:
    return extract_chain(rng, n)[0], "%i", "index"


def subview_chain(rng: random.Random, n: int) -> Site:
    lines, value, size, type_ = [], "%m", 64, "memref<64x64xf32>"
    for level in range(rng.randint(2, 4)):
        size //= 2
        new = f"memref<{size}x{size}xf32, strided<[64, 1], offset: ?>>"
        lines.append(f"%v{n}_{level} = memref.subview {value}"
                     f"[{offset(rng) if level else '%i'}, {offset(rng)}] "
                     f"[{size}, {size}] [1, 1] : {type_} to {new}")
        value, type_ = f"%v{n}_{level}", new
    return lines, value, type_


def update_nest(rng: random.Random, n: int) -> Site:
    outer = f"[{offset(rng)}, {offset(rng)}] [16, 16] [1, 1]"
    inner = f"[{offset(rng)}, {offset(rng)}] [4, 4] [1, 1]"
    big, mid, tile = (f"tensor<{size}x{size}xf32>" for size in (64, 16, 4))
    return [
        f"%a{n} = tensor.extract_slice %t{outer} : {big} to {mid}",
        f"%b{n} = tensor.extract_slice %a{n}{inner} : {mid} to {tile}",
        f"%c{n} = linalg.exp ins(%b{n} : {tile}) "
        f"outs(%b{n} : {tile}) -> {tile}",
        f"%d{n} = tensor.insert_slice %c{n} into %a{n}{inner} : "
        f"{tile} into {mid}",
        f"%v{n} = tensor.insert_slice %d{n} into %t{outer} : {mid} into {big}",
    ], f"%v{n}", big


def shared_slice(rng: random.Random, n: int) -> Site:
    """Every site reads the same outer slice."""
    first = ["%a = tensor.extract_slice %t[%i, 1] [32, 32] [1, 1] : "
             "tensor<64x64xf32> to tensor<32x32xf32>"]
    return first * (n == 0) + [
        f"%v{n} = tensor.extract_slice %a[{offset(rng)}, {offset(rng)}] "
        "[4, 4] [1, 1] : tensor<32x32xf32> to tensor<4x4xf32>",
    ], f"%v{n}", "tensor<4x4xf32>"


def unrolled_nest(rng: random.Random, n: int) -> Site:
    """Updates the tensor that the site before it left."""
    lines, value, type_ = update_nest(rng, n)
    last = f"%v{n - 1}[" if n else "%t["
    return [line.replace("%t[", last) for line in lines], value, type_


def slice_in_branch(rng: random.Random, n: int) -> Site:
    """Each site has its own outer slice, and reads it in a region."""
    mid, tile = "tensor<32x32xf32>", "tensor<4x4xf32>"
    return [
        f"%a{n} = tensor.extract_slice %t[%i, 1] [32, 32] [1, 1] : "
        f"tensor<64x64xf32> to {mid}",
        f"%v{n} = scf.execute_region -> {tile} {{",
        f"%b = tensor.extract_slice %a{n}[{offset(rng)}, {offset(rng)}] "
        f"[4, 4] [1, 1] : {mid} to {tile}",
        f"scf.yield %b : {tile}", "}",
    ], f"%v{n}", tile


def function(name: str, arguments: str, sites: Sequence[Site]) -> str:
    types = ", ".join(type_ for _, _, type_ in sites)
    return "\n".join([
        f"func.func @{name}({arguments}) -> ({types}) {{",
        *(line for lines, _, _ in sites for line in lines),
        f"return {', '.join(value for _, value, _ in sites)} : {types}",
        "}\n"])


def module(make: MakeSite, count: int, per_function: int) -> str:
    rng = random.Random(count)
    return "".join(
        function(f"f{start}", ARGUMENTS,
                 [make(rng, n)
                  for n in range(min(per_function, count - start))])
        for start in range(0, count, per_function))


def unrolled_nests(count: int) -> str:
    rng = random.Random(count)
    sites = [unrolled_nest(rng, n) for n in range(count)]
    lines = [line for site in sites for line in site[0]]
    return function("f", ARGUMENTS, [(lines, *sites[-1][1:])])


def one_call(count: int) -> str:
    """A call takes the end of every chain, and may update each."""
    rng = random.Random(count)
    sites = [extract_chain(rng, n) for n in range(count)]
    types = ", ".join(type_ for _, _, type_ in sites)
    call = (f"%r:{count} = call @g({', '.join(site[1] for site in sites)}) "
            f": ({types}) -> ({types})")
    lines = [line.replace("%t[", f"%t{n}[")
             for n, site in enumerate(sites) for line in site[0]]
    sources = "".join(f", %t{n}: tensor<64x64xf32>" for n in range(count))
    return f"func.func private @g({types}) -> ({types})\n" + function(
        "f", ARGUMENTS + sources, [([*lines, call], "%r#0", sites[0][2])])


def shared_chain(depth: int) -> str:
    """Returns every slice of the chain, the last one first."""
    type_ = "tensor<?xf32>"
    return function("f", f"%v0: {type_}, %n: index", [
        ([f"%v{n + 1} = tensor.extract_slice %v{n}[1] [%n] [1] : "
          f"{type_} to {type_}"], f"%v{depth - n}", type_)
        for n in range(depth)])


def peeled_chain(depth: int) -> str:
    """Takes the head off a tensor again and again, and returns the heads."""
    rest, head = "tensor<?xf32>", "tensor<1xf32>"
    return function("f", f"%v0: {rest}, %n: index", [
        ([f"%v{n + 1} = tensor.extract_slice %v{n}[1] [%n] [1] : "
          f"{rest} to {rest}",
          f"%h{n} = tensor.extract_slice %v{n + 1}[0] [1] [1] : "
          f"{rest} to {head}"], f"%h{n}", head) for n in range(depth)])


def deep_chain(depth: int) -> str:
    type_ = "tensor<?xf32>"
    lines = [f"%v{n + 1} = tensor.extract_slice %v{n}[%o{n}] [%n] [1] : "
             f"{type_} to {type_}" for n in range(depth)]
    offsets = "".join(f", %o{n}: index" for n in range(depth))
    return function("f", f"%v0: {type_}, %n: index{offsets}",
                    [(lines, f"%v{depth}", type_)])


def rows(bench: Bench) -> Iterator[Row]:
    ours, upstream = bench.plugin(MERGE), bench.plugin(UPSTREAM)
    subviews = bench.plugin(UPSTREAM_SUBVIEWS)
    each = bench.plugin(EACH_SLICE + USE, HOLD)
    for size in bench.sizes:
        def floor(ratio: float) -> float:
            return ratio if size == 10_000 else 0

        many = bench.write(module(mixed_chain, size, 1))
        one = bench.write(module(mixed_chain, size, size))
        views = bench.write(module(subview_chain, size, 10))
        # Upstream takes minutes on these at the largest size.
        small = size <= 10_000
        yield bench.compare("slices: chains, a function each", size, many,
                            ours, upstream, floor(8))
        yield bench.compare("slices: chains in one function", size, one,
                            ours, upstream if small else None, floor(5))
        yield bench.compare("slices: subview chains", size, views,
                            ours, subviews, floor(8))
        yield bench.compare(
            "slices: a handle to every slice", size, many,
            bench.plugin(MERGE + USE, HOLD),
            bench.plugin(UPSTREAM + USE, HOLD) if small else None, floor(10))
        yield bench.compare("slices: then upstream erases them", size,
                            bench.write(module(dead_chain, size, 1)),
                            bench.plugin(MERGE + ERASE_DEAD))
        yield bench.compare("slices: update nests", size,
                            bench.write(module(update_nest, size, 10)),
                            ours, upstream)
        yield bench.compare("slices: unrolled nests", size,
                            bench.write(unrolled_nests(size)), ours)
        for name, make in [("all read one slice", shared_slice),
                           ("reads in regions", slice_in_branch)]:
            shared = bench.write(module(make, size, size))
            yield bench.compare(f"slices: {name}", size, shared, ours,
                                upstream if small else None)
            yield bench.compare(f"slices: {name}, apply_patterns_at", size,
                                shared, bench.plugin(PATTERNS_AT))
            yield bench.compare(f"slices: {name}, foreach", size, shared, each)
        yield bench.compare("slices: one call of all", size,
                            bench.write(one_call(size)), ours)
        yield bench.compare("slices: one deep chain", size,
                            bench.write(deep_chain(size)), ours)
        yield bench.compare("slices: a shared chain, named backwards", size,
                            bench.write(shared_chain(size)),
                            bench.plugin(MERGE_SLICES, BACKWARDS))
        peeled = bench.write(peeled_chain(size))
        yield bench.compare("slices: a shared chain, reads past its limit",
                            size, peeled,
                            bench.plugin(MERGE_SLICES, BACKWARDS))
        yield bench.compare(
            "slices: a shared chain, pattern set", size, peeled,
            bench.plugin(patterns("tensor.merge_consecutive_slices")))
        yield bench.compare("slices: chains in one function, foreach", size,
                            one, each)
        yield bench.compare(
            "slices: tensor pattern set", size, many,
            bench.plugin(patterns("tensor.merge_consecutive_slices")),
            upstream, floor(2))
        yield bench.compare(
            "slices: memref pattern set", size, views,
            bench.plugin(patterns("memref.merge_consecutive_slices")),
            subviews, floor(2))
        for dialect, payload in [("tensor", many), ("memref", views)]:
            yield from bench.show_driver(
                f"slices: {dialect} pattern set", size, payload,
                f"transform.apply_patterns.{dialect}.merge_consecutive_slices")
        yield bench.compare("slices: scalpel-opt, whole process", size, many,
                            bench.scalpel_opt(MERGE),
                            bench.scalpel_opt(UPSTREAM))
    yield bench.compare("slices: one deep chain", 500,
                        bench.write(deep_chain(500)), ours, upstream, 50)
