"""Fuzzes what scalpel-opt parses itself, in the working directory.

- Any --at, well formed or not, means what a regular expression says.
- A well-formed --input gives the data that it describes. A damaged one gives a
  message, or data that suits the arguments.
- --diff finds the names of values wherever in the file the locations point.
"""

import argparse
import math
import random
import re
import subprocess
import sys
from pathlib import Path

PAYLOAD = """func.func @f(%a: tensor<2x3xf32>, %b: tensor<2xi8>, %c: f32) {
  return
}
func.func @dynamic(%a: tensor<?x3xf32>) { return }
"""
FUNCTIONS = {"f": 1, "dynamic": 4}
# The line and the column of each op.
PLACES = [(1, 1), (2, 3), (4, 1), (4, 43)]
SHAPES = ["2x3", "2", "scalar"]
NOISE = [*":=@%x,()<>[]\" \t-+.019eé", "arg", "nan", "1e999", "4294967297",
         "99999999999999999999", "9223372036854775807", "dense<", "uniform(",
         ": tensor<", ".npy", "0x"]


def damage(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = (text[:at] + rng.choice(["", rng.choice(NOISE)])
                + text[at + rng.randrange(3):])
    return text


def ask(option, texts):
    done = subprocess.run(["read-options", option, "model.mlir"], text=True,
                          input="".join(text + "\n" for text in texts),
                          capture_output=True)
    answers = done.stdout.splitlines()
    if done.returncode or len(answers) != len(texts):
        sys.exit(f"--{option} crashed:\n{done.stderr[-2000:]}")
    return answers


def require(condition, text, answer):
    if not condition:
        sys.exit(f"{text!r} gave {answer!r}")


def select(text):
    """The lines of the ops, or None for an error."""
    text = text.strip()
    if text.startswith("@"):
        name = text[1:].strip('"')
        return [FUNCTIONS[name]] if name in FUNCTIONS else [] if name else None
    numbers = []
    while len(numbers) < 2 and (
            found := re.fullmatch(r"(?:(.*):)?([0-9]+)", text)):
        if int(found[2]) >= 1 << 32:
            break
        text, numbers = found[1] or "", [int(found[2]), *numbers]
    if not numbers or numbers[0] == 0:
        return None
    is_file = not text or Path(text).name == "model.mlir"
    return [place[0] for place in PLACES
            if is_file and list(place[:len(numbers)]) == numbers]


def check_selectors(rng, count):
    texts = []
    for _ in range(count):
        line, column = rng.choice(PLACES)
        text = rng.choice([f"{line}", f"{line}:{column}", f"model.mlir:{line}",
                           f"src/model.mlir:{line}:{column}", "@f",
                           '@"dynamic"'])
        texts.append(damage(rng, text) if rng.random() < 0.8 else text)
    for text, answer in zip(texts, ask("at", texts)):
        lines = None if answer == "error" else list(map(int, answer.split()))
        require(lines == select(text), text, answer)


def make_input(rng):
    """The text, the position, the shape, and the bounds of the elements."""
    low, rows = rng.randrange(-50, 50), rng.randint(1, 5)
    high = low + rng.randint(1, 50)
    position = rng.randrange(3)
    start = rng.choice(["", "@f:"]) + rng.choice(["", "%arg", "arg"])
    return rng.choice([
        (f"{start}{position}=uniform({low}, {high})", position,
         SHAPES[position], low, high),
        (f"{start}2 = {low}.5e1", 2, "scalar", *[float(f"{low}.5e1")] * 2),
        (f"{start}1=dense<[{low}, {high}]>", 1, "2", low, high),
        (f"dense<{low}.0> : tensor<{2 * rows}x3xf32>", 0, "2x3", low, low),
        (f"@dynamic:dense<{low}.0> : tensor<{rows}x3xf32>", 0, f"{rows}x3",
         low, low),
        (f"@dynamic:tensor<{rows}x3xf32>", 0, f"{rows}x3", -1, 1),
        (f"@dynamic:0={rows}x3 uniform({low},{high})", 0, f"{rows}x3",
         low, high)])


def read_sample(answer):
    arrays = [part.split() for part in answer.split(";")[:-1]]
    return [(shape, list(map(float, data))) for shape, *data in arrays]


def check_inputs(rng, count):
    cases = [make_input(rng) for _ in range(count)]
    texts = [case[0] for case in cases]
    for case, answer in zip(cases, ask("input", texts)):
        text, position, shape, low, high = case
        require(not answer.startswith("error"), text, answer)
        got, data = read_sample(answer)[position]
        require(got == shape and low <= min(data) and max(data) <= high,
                text, answer)
    texts = [damage(rng, text) for text in texts]
    # A splat is short, whatever its size.
    texts += [f"dense<1.0> : tensor<{1 << bits}x3xf32>" for bits in [40, 62]]
    for text, answer in zip(texts, ask("input", texts)):
        if answer.startswith("error"):
            require(re.search("argument|memory limit", answer), text, answer)
            continue
        arrays = read_sample(answer)
        shapes = " ".join(shape for shape, _ in arrays)
        require(re.fullmatch(r"2x3 2 scalar|\d+x3", shapes), text, answer)
        for shape, data in arrays:
            sizes = map(int, re.findall(r"\d+", shape))
            require(len(data) == math.prod(sizes), text, answer)


def check_names(rng, count):
    """Only the line of the one dead op may differ."""
    lines = ["func.func @f(%v0: i32) -> i32 {",
             "%dead = arith.constant 7 : i32"]
    for at in range(count):
        gap = rng.choice([" ", "", " // %x, =\n", "\n\t"])
        place = f"{rng.randrange(2 * count)}:{rng.randrange(40)}"
        lines.append(f"%v{at + 1}, %w{at}{gap}={gap}arith.mulsi_extended "
                     f"%v{at}, %v0 : i32"
                     + rng.choice(["", f' loc("names.mlir":{place})']))
    Path("names.mlir").write_text(
        "\n".join(lines + [f"return %v{count} : i32", "}"]))
    diff = subprocess.check_output(
        ["scalpel-opt", "names.mlir", "--cse", "--diff"], text=True)
    changed = re.findall(r"(?m)^[-+] +(.*)", diff)
    require(changed == ["%dead = arith.constant 7 : i32"], "--diff", diff)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    Path("model.mlir").write_text(PAYLOAD)
    for check in [check_selectors, check_inputs, check_names]:
        check(random.Random(args.seed), args.programs)


if __name__ == "__main__":
    main()
