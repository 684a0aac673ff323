"""fold_cast_expand and repair_rank_casts."""

from typing import Callable, Iterator

from harness import Bench, Route, Row

FOLD = "%changed = transform.fold_cast_expand %root : (!op) -> !op"
FOLD_ALL = "transform.fold_cast_expand %all : (!op) -> !op"
FOREACH = """transform.foreach %all : !op {
^bb0(%site: !op):
  transform.fold_cast_expand %site : (!op) -> !op
}"""
REPAIR = "%reshapes = transform.repair_rank_casts %root : (!op) -> !op"
PATTERNS = """transform.apply_patterns to %root {
  transform.apply_patterns.memref.fold_cast_expand
} : !op"""
PATTERNS_AT = """%changed = transform.apply_patterns_at %root {
  transform.apply_patterns.memref.fold_cast_expand
} {nested} : (!op) -> !op"""
CANONICALIZE = Route(["mlir-opt", "--canonicalize"], ["Canonicalizer"])
SITES_PER_FUNCTION = 100


def fold_each(bench: Bench, name: str, body: str = FOLD_ALL) -> Route:
    """A script that holds a handle to every op called `name`."""
    return bench.plugin(
        body,
        f'%all = transform.structured.match ops{{["{name}"]}} in %root '
        ": (!op) -> !op\n")


def expand(i: int, source: str) -> str:
    return (f"%e{i} = memref.expand_shape {source} [[0, 1], [2]] output_shape "
            "[%n, 4, 8] : memref<?x8xf32> into memref<?x4x8xf32>\n")


def cast_and_expand(i: int) -> str:
    """A site that upstream folds too, as its size is a constant."""
    return (f"%c{i} = memref.cast %m : memref<12x8xf32> to memref<?x8xf32>\n"
            + expand(i, f"%c{i}"))


def store(i: int) -> str:
    return f"memref.store %v, %e{i}[%i, %i, %i] : memref<?x4x8xf32>\n"


def stored_site(i: int) -> str:
    return cast_and_expand(i) + store(i)


def distinct_sites(size: int) -> str:
    """Sites of which no two have the same types."""
    def site(i: int) -> str:
        dynamic, view = f"memref<?x{i + 1}xf32>", f"memref<?x4x{i + 1}xf32>"
        return (f"%m{i} = memref.alloc() : memref<12x{i + 1}xf32>\n"
                f"%c{i} = memref.cast %m{i} : memref<12x{i + 1}xf32> to "
                f"{dynamic}\n%e{i} = memref.expand_shape %c{i} [[0, 1], [2]] "
                f"output_shape [%n, 4, {i + 1}] : {dynamic} into {view}\n"
                f"%x{i} = memref.load %e{i}[%i, %i, %i] : {view}\n"
                f"memref.store %x{i}, %m[%i, %i] : memref<12x8xf32>\n")
    return function(0, "".join(map(site, range(size))))


def rank_cast(i: int) -> str:
    return (f"%u{i} = memref.cast %m : memref<12x8xf32> to memref<*xf32>\n"
            f"%r{i} = memref.cast %u{i} : memref<*xf32> to memref<3x32xf32>\n"
            f"memref.store %v, %r{i}[%i, %i] : memref<3x32xf32>\n")


def function(number: int, body: str, results: int = 0) -> str:
    types = ", ".join(["memref<?x4x8xf32>"] * results)
    values = ", ".join(f"%e{i}" for i in range(results))
    return (f"func.func @f{number}(%m: memref<12x8xf32>, %v: f32, %i: index)"
            f" -> ({types}) {{\n%n = arith.constant 3 : index\n{body}"
            f"return {values}{' : ' if results else ''}{types}\n}}\n")


def functions(size: int, site: Callable[[int], str],
              each: int = SITES_PER_FUNCTION) -> str:
    return "".join(
        function(first, "".join(map(site, range(min(each, size - first)))))
        for first in range(0, size, each))


def one_return(size: int) -> str:
    return function(0, "".join(map(cast_and_expand, range(size))), size)


def one_cast(size: int) -> str:
    return function(
        0, "%c = memref.cast %m : memref<12x8xf32> to memref<?x8xf32>\n"
        + "".join(expand(i, "%c") + store(i) for i in range(size)))


def deep_views(size: int) -> str:
    return function(0, cast_and_expand(0) + "".join(
        f"%f{i} = memref.collapse_shape %e{i} [[0, 1], [2]] : "
        "memref<?x4x8xf32> into memref<?x8xf32>\n" + expand(i + 1, f"%f{i}")
        for i in range(size // 2)) + store(size // 2))


def deep_casts(size: int) -> str:
    return function(0, stored_site(0) + "".join(
        f"%c{i} = memref.cast %c{i - 1} : memref<?x8xf32> to memref<?x8xf32>\n"
        + expand(i, f"%c{i}") + store(i) for i in range(1, size)))


def rows(bench: Bench) -> Iterator[Row]:
    fold = bench.plugin(FOLD)
    for size in bench.sizes:
        sites = bench.write(functions(size, stored_site))
        yield bench.compare("fold_cast_expand", size, sites, fold,
                            CANONICALIZE, 3 if size == 10_000 else None)
        yield bench.compare("fold_cast_expand, all types distinct", size,
                            bench.write(distinct_sites(size)), fold,
                            CANONICALIZE)
        yield bench.compare("fold_cast_expand, pattern set", size, sites,
                            bench.plugin(PATTERNS), CANONICALIZE)
        yield from bench.show_driver(
            "fold_cast_expand, pattern set", size, sites,
            "transform.apply_patterns.memref.fold_cast_expand")
        yield bench.compare("fold_cast_expand, scalpel-opt", size, sites,
                            bench.scalpel_opt(FOLD),
                            Route(CANONICALIZE.command, None))
        for name, text, route in [
                ("handle to every site", sites.read_text(),
                 fold_each(bench, "memref.expand_shape")),
                ("tiny functions", functions(size, stored_site, 1),
                 fold_each(bench, "func.func")),
                ("one return of all", one_return(size), fold),
                ("one return of all, foreach", one_return(size),
                 fold_each(bench, "memref.cast", FOREACH)),
                ("one cast for all", one_cast(size), fold),
                ("one chain of views", deep_views(size), fold),
                ("one chain of casts", deep_casts(size), fold),
                ("one chain of casts, apply_patterns_at", deep_casts(size),
                 bench.plugin(PATTERNS_AT))]:
            yield bench.compare(f"fold_cast_expand, {name}", size,
                                bench.write(text), route)
        # Upstream has no route: it turns these casts into invalid IR.
        rank_casts = bench.write(functions(size, rank_cast))
        yield bench.compare("repair_rank_casts", size, rank_casts,
                            bench.plugin(REPAIR))
        yield bench.compare("repair_rank_casts, scalpel-opt", size, rank_casts,
                            bench.scalpel_opt(REPAIR))
