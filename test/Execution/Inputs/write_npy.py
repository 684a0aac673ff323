"""Writes the tests' .npy files, sound and broken, to the current folder."""

from pathlib import Path

import numpy as np

stack = np.array([[[1, 2], [3, 4]], [[-7, 0], [0, 5]], [[0, 0], [9, 0]]])
np.save("one.npy", np.asfortranarray(stack[0].astype(">f4")))
np.save("stack.npy", stack.astype("f4"))
np.save("rows.npy", stack.reshape(6, 2).astype("f4"))
np.save("doubles.npy", stack[0].astype("f8"))
np.save("integers.npy", stack[0].astype("i4"))
np.save("wide.npy", np.zeros((2, 3), "f4"))
np.save("complex.npy", np.zeros((2, 2), "c8"))
np.save("records.npy", np.zeros(2, [("x", "f4")]))
np.savez("archive.npz", stack)

sound = Path("one.npy").read_bytes()
for name, contents in {
    "empty": b"",
    "short-header": sound[:40],
    "short-data": sound[:-1],
    "long": sound + b"\0",
    "version": sound[:6] + b"\x04" + sound[7:],
    "syntax": sound.replace(b"(2, 2)", b"(2; 2)"),
    "key": sound.replace(b"shape", b"sizes"),
    "keyless": sound.replace(b"'descr': '>f4',", b" " * 15),
    "huge": sound.replace(b"(2, 2), }" + b" " * 18,
                          b"(2, 9223372036854775807), }"),
}.items():
    Path(f"{name}.npy").write_bytes(contents)
