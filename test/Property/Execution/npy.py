"""Compares the .npy reader with NumPy, on sound files and on mutants."""

import argparse
import io
import itertools
import random
import subprocess
import warnings
from pathlib import Path

import numpy as np

TYPES = {"b1": "i1", "f2": "f16", "f4": "f32", "f8": "f64",
         **{f"i{n}": f"i{8 * n}" for n in (1, 2, 4, 8)},
         **{f"u{n}": f"ui{8 * n}" for n in (1, 2, 4, 8)}}
SHAPES = [(), (5,), (2, 3), (2, 3, 4), (3, 1, 2), (2, 0, 3)]
TOKENS = [b"(", b")", b",", b"'", b"{", b"}", b":", b"-1", b"0", b"True",
          b"9223372036854775807", b"4294967296, 4294967296, ", b"\0", b"\xff"]


def sound_files(rng):
    for code, order, layout, version, shape in itertools.product(
            TYPES, "<>", "CF", (1, 2, 3), SHAPES):
        dtype = np.dtype(order + code)
        data = rng.randbytes(int(np.prod(shape)) * dtype.itemsize)
        if code == "b1":
            data = bytes(byte & 1 for byte in data)
        array = np.frombuffer(data, dtype).reshape(shape).copy(layout)
        file = io.BytesIO()
        np.lib.format.write_array(file, array, (version, 0))
        yield file.getvalue()


def mutate(rng, contents):
    for _ in range(rng.randint(1, 2)):
        at = rng.randint(0, min(len(contents), rng.choice([12, 80, 999])))
        new = rng.choice([b"", rng.randbytes(1), rng.choice(TOKENS),
                          str(rng.randrange(10)).encode()])
        removed = rng.choice([0, 1, len(new), len(new), len(contents)])
        contents = contents[:at] + new + contents[at + removed:]
    return contents


def read_all(folder, files):
    """What our reader makes of each file."""
    for start in range(0, len(files), 1000):
        batch = files[start:start + 1000]
        for number, contents in enumerate(batch):
            (folder / str(number)).write_bytes(contents)
        lines = subprocess.check_output(
            ["print-npy", *map(str, range(len(batch)))], cwd=folder,
            encoding="ascii").splitlines()
        assert len(lines) == len(batch)
        yield from zip(batch, lines)


def check_same(line, array):
    name, shape, *elements = line.split()
    assert name == TYPES[array.dtype.str[1:]], (line, array)
    assert shape == ("x".join(map(str, array.shape)) or "scalar"), line
    parse = float if array.dtype.kind == "f" else int
    assert ([repr(parse(text)) for text in elements]
            == [repr(parse(item)) for item in array.flat]), (line, array)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for scratch files")
    parser.add_argument("--programs", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    warnings.simplefilter("ignore")

    sound = list(sound_files(rng))
    for contents, line in read_all(options.folder, sound):
        check_same(line, np.load(io.BytesIO(contents)))

    mutants = [mutate(rng, rng.choice(sound)) for _ in range(options.programs)]
    refused = agreed = 0
    for contents, line in read_all(options.folder, mutants):
        if line.startswith("error "):
            refused += 1
            continue
        try:
            array = np.load(io.BytesIO(contents))
        except (ValueError, SyntaxError):
            # NumPy is stricter about harmless things, such as leading zeros.
            continue
        check_same(line, array)
        agreed += 1
    print(f"{refused} mutants refused, {agreed} read as NumPy reads them")
    assert refused and agreed and refused + agreed > 0.95 * len(mutants)


if __name__ == "__main__":
    main()
