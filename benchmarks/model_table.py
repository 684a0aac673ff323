"""Rewrites the table of error, weight bytes and run time in docs/int8.md."""

import argparse
import math
import re
import subprocess
import tempfile
from pathlib import Path

from harness import Bench

ROOT = Path(__file__).parents[1]
MODELS = ["mlp", "cnn", "lenet", "attention", "groupnorm"]
TYPES = ["f32", "f16", "bf16", "i8"]
HEADER = """\
| Model | Type | Largest error | Weight bytes | Run time |
|---|---|--:|--:|--:|
"""


def count_weight_bytes(text: str) -> int:
    """The bytes of the tensor constants that come before @main."""
    constants = re.findall(r"constant dense.* : tensor<([\dx]+)x[a-z]+(\d+)>",
                           text.split("func.func @main")[0])
    return sum(math.prod(map(int, shape.split("x"))) * int(bits) // 8
               for shape, bits in constants)


def make_script(element: str) -> str:
    retype = f"""transform.retype_function_tensors %f from f32 to {element}
      {{follow_calls}} : (!op) -> !op"""
    steps = {"f32": "",
             "i8": f"transform.calibrate_ranges %f : (!op) -> !op\n{retype}"}
    return f"""
%forward = transform.structured.match attributes {{sym_name = "forward"}}
  in %root : (!op) -> !op
transform.check_equivalence %forward {{rtol = 1.0, samples = 100}}
    : (!op) -> !transform.any_param {{
^bb0(%f: !op):
  {steps.get(element, retype)}
}}
transform.measure_runtime %forward : (!op) -> !transform.any_param"""


def make_row(bench: Bench, model: str, element: str) -> str:
    run = subprocess.run(
        [*bench.plugin(make_script(element)).command,
         f"{ROOT}/examples/models/{model}.mlir", "--remarks-filter=scalpel"],
        capture_output=True, text=True)
    if run.returncode != 0:
        raise RuntimeError(run.stderr)
    [error] = re.findall(r"or (\S+) of the largest value", run.stderr)
    [time] = re.findall(r"takes (\S+ \w+)", run.stderr)
    return (f"| {model} | {element} | {float(error):.2%} "
            f"| {count_weight_bytes(run.stdout):,} | {time} |\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(parser.parse_args().build, Path(scratch), 1, [])
        table = HEADER + "".join(make_row(bench, model, element)
                                 for model in MODELS for element in TYPES)
    page = ROOT / "docs" / "int8.md"
    page.write_text(re.sub(r"\| Model \|.*\n(\|.*\n)*", table,
                           page.read_text()))
    print(table, end="")


if __name__ == "__main__":
    main()
