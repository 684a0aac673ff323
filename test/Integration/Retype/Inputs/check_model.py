"""Retypes a model's @forward, and checks its error and its weights' bytes."""

import argparse
import math
import re
import subprocess
import sys

TOLERANCES = {"f16": 0.005, "bf16": 0.04}
SCRIPT = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {sym_name = "forward"} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.retype_function_tensors %f from f32 to TYPE {follow_calls}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}"""


def run(command, text):
    return subprocess.run(["bash", "-o", "pipefail", "-c", command], text=True,
                          input=text, stdout=subprocess.PIPE,
                          check=True).stdout


def outputs(execute, text):
    data = run(execute, text).split("data =")[1]
    return [float(x) for x in re.findall(r"[^][,\s]+", data)]


def weight_bytes(text):
    constants = re.findall(r"constant dense.* : tensor<([\dx]+)xb?f(\d+)>",
                           text.split("func.func @main")[0])
    return sum(math.prod(map(int, shape.split("x"))) * int(bits) // 8
               for shape, bits in constants)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("interpret")
    parser.add_argument("execute")
    parser.add_argument("model", type=argparse.FileType())
    options = parser.parse_args()
    model = options.model.read()
    expected = outputs(options.execute, model)
    for name, tolerance in TOLERANCES.items():
        retyped = run(
            f"{options.interpret} --test-transform-dialect-erase-schedule",
            model + SCRIPT.replace("TYPE", name))
        if "f32" in re.search(r"func.func @forward.*", retyped)[0]:
            sys.exit(f"{name}: the signature still has f32")
        # A bias that starts a sum stays wide.
        if weight_bytes(retyped) > 0.501 * weight_bytes(model):
            sys.exit(f"{name}: {weight_bytes(retyped)} bytes of weights are "
                     f"left of {weight_bytes(model)}")
        actual = outputs(options.execute, retyped)
        bound = tolerance * max(map(abs, expected))
        if not all(abs(x - y) <= bound
                   for x, y in zip(actual, expected, strict=True)):
            sys.exit(f"{name}: {actual} is not within {bound} of {expected}")


if __name__ == "__main__":
    main()
