"""Configuration of the lit test suite."""

import os
import sys
from shlex import quote

import lit.formats

config.name = "Scalpel"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")
config.environment["PATH"] = os.pathsep.join([
    os.path.join(config.build_dir, "bin"),
    config.llvm_tools_dir,
    config.environment["PATH"],
])
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

plugin = quote(os.path.join(config.build_dir, "lib", "ScalpelPlugin.so"))
runtime = ",".join(
    os.path.join(config.llvm_lib_dir, f"libmlir_{name}.so")
    for name in ["runner_utils", "c_runner_utils"])

config.substitutions += [
    # Stock mlir-opt with the plugin; %interpret also runs the input's script.
    ("%interpret", "%opt --transform-interpreter"),
    # Merges all slices.
    ("%merge-slices", "%opt --transform-preload-library="
     "transform-library-paths=%root/test/Slices/Inputs/merge-all.mlir "
     "--transform-interpreter"),
    ("%opt", f"mlir-opt --load-dialect-plugin={plugin}"),
    # Lowers the module on standard input with stock passes and runs @main.
    ("%execute", "%lower | mlir-runner -entry-point-result=void "
     f"-shared-libs={quote(runtime)}"),
    ("%lower", " ".join([
        "mlir-opt --convert-elementwise-to-linalg",
        "--one-shot-bufferize='bufferize-function-boundaries"
        " function-boundary-type-conversion=identity-layout-map'",
        "--convert-linalg-to-loops --scf-forall-to-for",
        "--convert-vector-to-scf --expand-strided-metadata --lower-affine",
        "--convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm",
        "--reconcile-unrealized-casts",
    ])),
    ("%python", quote(sys.executable)),
    ("%root", quote(config.source_dir)),
    ("%build", quote(config.build_dir)),
    ("%models", quote(os.path.join(config.source_dir, "examples", "models"))),
]
