"""Prints a payload that is too long to keep as a file: generate.py SHAPE N."""

import sys


def chain(depth):
    """Hands 7 down a chain of calls, and back up."""
    for level in range(depth):
        print(f"func.func private @f{level}(%k: i32) -> i32 {{\n"
              f"%r = call @f{level + 1}(%k) : (i32) -> i32\n"
              "return %r : i32 }")
    print(f"func.func private @f{depth}(%k: i32) -> i32 {{\n"
          '"test.probe"(%k) : (i32) -> ()\nreturn %k : i32 }\n'
          "func.func @entry() {\n%k = arith.constant 7 : i32\n"
          "%r = call @f0(%k) : (i32) -> i32\n"
          '"test.probe"(%r) : (i32) -> ()\nreturn }')


def callers(count):
    """All calls pass 0, but the last passes 1."""
    print('func.func private @f(%k: i32) {\n"test.probe"(%k) : (i32) -> ()\n'
          "return }\nfunc.func @entry() {\n"
          "%0 = arith.constant 0 : i32\n%1 = arith.constant 1 : i32")
    for call in range(count):
        print(f"call @f(%{int(call == count - 1)}) : (i32) -> ()")
    print("return }")


def weights(count):
    """Two calls pass the same weights, and disagree on a scalar."""
    data = bytes(i % 100 for i in range(count)).hex()
    tensor = f"tensor<{count}xi8>"
    types = f"({tensor}, {tensor}, tensor<{count}xi16>, i32) -> ()"
    print(f"func.func private @f(%inline: {tensor}, %blob: {tensor}, "
          f"%wide: tensor<{count}xi16>, %k: i32) {{\n"
          f'"npu.use"(%inline, %blob, %wide, %k) : {types}\nreturn }}\n'
          "func.func @entry() {\n"
          f'%inline = arith.constant dense<"0x{data}"> : {tensor}\n'
          f"%blob = arith.constant dense_resource<blob> : {tensor}\n"
          f"%wide = arith.extsi %blob : {tensor} to tensor<{count}xi16>")
    for k in range(2):
        print(f"%k{k} = arith.constant {k} : i32\n"
              f"call @f(%inline, %blob, %wide, %k{k}) : {types}")
    print("return }\n{-# dialect_resources: {builtin: "
          f'{{blob: "0x01000000{data}"}}}} #-}}')


{"chain": chain, "callers": callers, "weights": weights}[sys.argv[1]](
    int(sys.argv[2]))
