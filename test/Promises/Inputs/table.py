"""Holds every op to every promise, on each payload of payloads.mlir."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
SPLIT = "// -----\n"
OP, PARAM = ": (!op) -> !op", ": (!op) -> !transform.any_param"
MERGE = f"transform.merge_consecutive_slices %t {OP}"
FEW = "{samples = 2}"


def at_targets(patterns):
    return (f"transform.apply_patterns_at %t {{ transform.apply_patterns."
            f"{patterns} }} {{nested}} {OP}")


@dataclass
class Row:
    body: str
    # Whether it changes any payload.
    changes: bool = True
    # How far results may move, relative to the largest.
    rtol: float = 0


TABLE = {
    "merge_consecutive_slices": Row(MERGE),
    "apply_patterns.tensor.merge_consecutive_slices":
        Row(at_targets("tensor.merge_consecutive_slices")),
    "apply_patterns.memref.merge_consecutive_slices":
        Row(at_targets("memref.merge_consecutive_slices")),
    "fold_cast_expand": Row(f"transform.fold_cast_expand %t {OP}"),
    "apply_patterns.memref.fold_cast_expand":
        Row(at_targets("memref.fold_cast_expand")),
    "repair_rank_casts": Row(f"transform.repair_rank_casts %t {OP}"),
    "apply_patterns_at":
        Row(at_targets("tensor.fold_tensor_empty")),
    "match_location":
        Row(f"transform.match_location %t {{line = 8}} {OP}", changes=False),
    "retype_function_tensors":
        Row(f"transform.retype_function_tensors %t from f32 to f16 {OP}",
            rtol=0.005),
    "retype_function_tensors to i8":
        Row("transform.retype_function_tensors %t from f32 to i8 "
            f"{{scale = 0.02}} {OP}", rtol=0.2),
    "get_constant_value":
        Row('%users = transform.structured.match ops{["func.return"]} in '
            f"%root {OP}\n%values = transform.get_operand %users[all] "
            ": (!op) -> !transform.any_value\n"
            "transform.foreach %values : !transform.any_value {\n"
            "^bb0(%v: !transform.any_value):\n"
            "transform.include @look_up failures(suppress) (%v) "
            ": (!transform.any_value) -> ()\n}", changes=False),
    "propagate_call_constants":
        Row(f"transform.propagate_call_constants %t {{specialize}} {OP}"),
    "check_equivalence":
        Row(f"transform.check_equivalence %t {{samples = 1}} {PARAM} "
            f"{{\n^bb0(%f: !op):\n{MERGE}\n}}"),
    "measure_runtime":
        Row(f"transform.measure_runtime %t {PARAM}", changes=False),
    "calibrate_ranges": Row(f"transform.calibrate_ranges %t {FEW} {OP}"),
    "retype_within_tolerance":
        Row("transform.retype_within_tolerance %t from f32 to f16 "
            f"{{rtol = 0.005, samples = 2}} {OP}", rtol=0.01),
}

# @apply marks the payload if the op succeeds. Afterwards, the targets and a
# handle to every op that was there before must still be usable.
SCRIPT = """!op = !transform.any_op
module attributes {transform.with_named_sequence} {
transform.named_sequence @look_up(
    %v: !transform.any_value {transform.readonly}) {
  transform.get_constant_value %v
      : (!transform.any_value) -> !transform.any_param
  transform.yield
}
transform.named_sequence @apply(%root: !op {transform.readonly},
                                %t: !op {transform.readonly}) {
  BODY
  transform.annotate %root "promises.succeeded" : !op
  transform.yield
}
transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
  %all = transform.structured.match in %root : (!op) -> !op
  %pick = transform.structured.match attributes {my.pick} in %root
      : (!op) -> !op
  %more = transform.structured.match attributes {my.again} in %root
      : (!op) -> !op
  %t = transform.merge_handles %pick, %more : !op
  CALLS
  transform.yield
}
}
"""


def call(arguments="%root, %t", failures="suppress"):
    return (f"transform.include @apply failures({failures}) ({arguments}) "
            ": (!op, !op) -> ()\n")


USE_HANDLES = f"""transform.merge_handles deduplicate %all, %t : !op
transform.match_location %all {{line = 1}} {OP}"""

# Later turns get ops that earlier ones erased, and an alternative gets a copy
# that is in no module.
CONTROL_FLOW = {
    "foreach": "transform.foreach %all : !op {\n^bb0(%one: !op):\n"
               f"{call('%root, %one')}}}\n{USE_HANDLES}",
    "alternatives":
        '%functions = transform.structured.match ops{["func.func"]} '
        f"attributes {{my.pick}} in %root {OP}\n"
        "transform.foreach %functions : !op {\n^bb0(%one: !op):\n"
        "transform.alternatives %one : !op {\n^bb0(%copy: !op):\n"
        f"{call('%copy, %copy')}}}\n}}",
}


class Table:
    def __init__(self, scratch, opt):
        self.scratch, self.opt = scratch, opt
        bystander = (HERE / "bystander.mlir").read_text()
        chunks = (HERE / "payloads.mlir").read_text().split(SPLIT)
        self.names = [re.findall(r"^// (.*)\n(?!//|\n)", chunk, re.M)[0]
                      for chunk in chunks]
        self.payloads = [chunk + bystander for chunk in chunks]
        parsed = self.run([])
        assert parsed.returncode == 0, parsed.stderr
        self.before = parsed.stdout.split(SPLIT)

    def write_script(self, row, name, calls):
        path = Path(f"{self.scratch}.{name}.mlir")
        path.write_text(SCRIPT.replace("BODY", row.body)
                        .replace("CALLS", calls))
        return path

    def run(self, options, tool=None, payloads=None):
        result = subprocess.run(
            [*(tool or self.opt), "--split-input-file",
             "--allow-unregistered-dialect", "--mlir-print-local-scope",
             *options], input=SPLIT.join(payloads or self.payloads),
            capture_output=True, text=True, timeout=600)
        assert result.returncode in (0, 1), f"crashed:\n{result.stderr}"
        return result

    def interpret(self, script, *options, anchor="transform-interpreter"):
        return self.run([
            "--pass-pipeline=builtin.module(transform-preload-library{"
            f"transform-library-paths={script}}},{anchor})", *options])

    def check(self, row):
        """Yields each broken promise."""
        once = self.write_script(row, "once", call() + USE_HANDLES)
        quiet = self.interpret(once)
        loud = self.interpret(once, "--remarks-filter=scalpel")
        twice = self.interpret(
            self.write_script(row, "twice", call() * 2 + USE_HANDLES))
        strict = self.interpret(
            self.write_script(row, "strict", call(failures="propagate")))
        if quiet.returncode or twice.returncode:
            yield f"right, handles survive:\n{quiet.stderr}{twice.stderr}"
            return
        if quiet.stdout != loud.stdout:
            yield "repeatable: two runs differ"
        if "Category:scalpel" in quiet.stderr:
            yield "explained: remarks are not off by default"
        for error in strict.stderr.split(" error: ")[1:]:
            if " note: " not in error and "no function" not in error:
                yield f"all or nothing: an error has no note: {error[:200]}"

        changed = []
        for name, before, after, again in zip(
                self.names, self.before, quiet.stdout.split(SPLIT),
                twice.stdout.split(SPLIT), strict=True):
            mark = " attributes {promises.succeeded}"
            succeeded = mark in after
            after, again = after.replace(mark, ""), again.replace(mark, "")
            if after != before:
                changed.append(name)
            if after != before and not succeeded:
                yield f"all or nothing: {name}"
            if again != after:
                yield f"repeatable: a second application changes {name}"
            if after.split("@bystander")[1] != before.split("@bystander")[1]:
                yield f"only the target: {name}"
            if after.count("my.tag") != before.count("my.tag"):
                yield f"only the target: attributes are lost in {name}"
        if "an empty handle, runs" in changed or bool(changed) != row.changes:
            yield f"only the target: it changes {changed}"
        if changed and "[Passed]" not in loud.stderr:
            yield "explained: no passed remark"
        if changed:
            yield from self.check_values(row, once)
        yield from self.check_parallel(once)
        for name, calls in CONTROL_FLOW.items():
            result = self.interpret(self.write_script(row, name, calls))
            if result.returncode:
                yield f"right, in {name}:\n{result.stderr}"

    def check_values(self, row, script):
        result = self.run(
            [f"--script={script}", "--check", f"--rtol={row.rtol}"],
            tool=["scalpel-opt"],
            payloads=[payload
                      for name, payload in zip(self.names, self.payloads)
                      if name.endswith(", runs")])
        if result.returncode:
            yield f"right: the values differ:\n{result.stderr}"

    def check_parallel(self, script):
        """On each function by itself, an op works or declines."""
        parallel = self.interpret(script,
                                  anchor="func.func(transform-interpreter)")
        if parallel.returncode:
            yield f"right, in parallel:\n{parallel.stderr}"


def main():
    scratch, reference, *opt = sys.argv[1:]
    documented = set(re.findall(r"^#+ `transform\.([\w.]+)`",
                                Path(reference).read_text(), re.M))
    assert documented == {name.split()[0] for name in TABLE}, documented
    table = Table(scratch, opt)
    broken = 0
    for name, row in TABLE.items():
        for fault in table.check(row):
            print(f"{name}: {fault}")
            broken += 1
    print(f"{len(TABLE)} ops on {len(table.names)} payloads: {broken} faults")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
