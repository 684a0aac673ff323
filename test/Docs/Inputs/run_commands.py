"""Runs the commands that a Markdown page shows, as from the project's root.

In a `console` block, a command follows `$ `, and its output (both streams)
follows the command. In that output, `...` stands for any text, and on a line
of its own for any lines. A command must succeed, unless its output shows an
error. The commands of an `sh` block only have to succeed. A block that opens
with `mlir title=NAME` is saved under that name.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)

# The tests run inside `./dev`, which has built everything by then.
DEV = """#!/bin/sh
case $1 in
run) shift; exec build/bin/scalpel-opt "$@" ;;
test | build) ;;
*) echo "./dev $1 cannot run inside the tests" >&2; exit 1 ;;
esac
"""


def make_checkout(scratch, root, build):
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    for folder in ["examples", "transform-scripts"]:
        shutil.copytree(root / folder, scratch / folder)
    (scratch / "build").symlink_to(build)
    (scratch / "dev").write_text(DEV)
    (scratch / "dev").chmod(0o755)


def squeeze(text):
    """The lines that are not blank. Padding varies with what is in a table."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return [line for line in lines if line]


def matches(shown, output):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..."
        else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in squeeze(shown))
    return re.fullmatch(
        pattern, "".join(line + "\n" for line in squeeze(output)))


def run(command, shown, scratch):
    """Returns whether the command does what the page says."""
    # The pages use Debian's name for the program, which this MLIR may lack.
    script = command.replace("mlir-opt-22", "mlir-opt")
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script], cwd=scratch,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, encoding="utf-8")
    status = 1 if "error:" in shown else 0
    if result.returncode == status and matches(shown, result.stdout):
        return True
    print(f"$ {command}\n--- the page shows, with status {status}:\n{shown}"
          f"--- it printed, with status {result.returncode}:\n{result.stdout}")
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["root", "build", "scratch", "page"]:
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    make_checkout(args.scratch, args.root, args.build)

    outcomes = []
    page = (args.root / args.page).read_text(encoding="utf-8")
    for language, title, text in BLOCK.findall(page):
        if title:
            (args.scratch / title).write_text(text, encoding="utf-8")
        elif language == "sh":
            outcomes.append(run(text, "...\n", args.scratch))
        elif language == "console":
            outcomes += [run(command, shown, args.scratch)
                         for command, shown in COMMAND.findall(text)]
    if not outcomes:
        sys.exit(f"{args.page} shows no command")
    sys.exit(not all(outcomes))


if __name__ == "__main__":
    main()
