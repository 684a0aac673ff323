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


def casts(length, crowd=0):
    """Hands 3 and 4 from call to call. `crowd` more constants go to @f5."""
    for link in range(length):
        print(f"func.func private @f{link}(%k: i32) -> i32 {{\n"
              "%0 = arith.trunci %k : i32 to i8\n"
              "%1 = arith.extsi %0 : i8 to i32\nreturn %1 : i32 }")
    print("func.func @entry() {")
    for k in range(10, 10 + crowd):
        print(f"%c{k} = arith.constant {k} : i32\n"
              f"call @f5(%c{k}) : (i32) -> i32")
    for k in [3, 4]:
        print(f"%k{k}_0 = arith.constant {k} : i32")
        for link in range(length):
            print(f"%k{k}_{link + 1} = call @f{link}(%k{k}_{link}) "
                  ": (i32) -> i32")
        print(f'"test.probe"(%k{k}_{length}) : (i32) -> ()')
    print("return }")


def callers(count):
    """All calls pass 0, but the last passes 1."""
    print('func.func private @f(%k: i32) {\n"test.probe"(%k) : (i32) -> ()\n'
          "return }\nfunc.func @entry() {\n"
          "%0 = arith.constant 0 : i32\n%1 = arith.constant 1 : i32")
    for call in range(count):
        print(f"call @f(%{int(call == count - 1)}) : (i32) -> ()")
    print("return }")


def returns(count, last):
    """Each return gives 7 and the argument, but the last gives `last`."""
    print("func.func private @f(%c: i1, %x: i32) -> (i32, i32) {\ncf.br ^b0")
    for at in range(count):
        print(f"^b{at}:\ncf.cond_br %c, ^r{at}, ^b{at + 1}\n^r{at}:\n"
              f"%k{at} = arith.constant 7 : i32\nreturn %k{at}, %x : i32, i32")
    print(f"^b{count}:\n%k = arith.constant {last} : i32\n"
          "return %k, %x : i32, i32 }\nfunc.func @entry(%c: i1) {")
    for x in [1, 2]:
        print(f"%x{x} = arith.constant {x} : i32\n"
              f"%r{x}:2 = call @f(%c, %x{x}) : (i1, i32) -> (i32, i32)")
        for result in range(2):
            print(f'"test.probe"(%r{x}#{result}) : (i32) -> ()')
    print("return }")


def pointers(count, last):
    """Indirect calls pass 7, but the last passes `last`."""
    for name in ["f0", "f1"]:
        print(f"func.func private @{name}(%k: i32) {{\n"
              '"test.probe"(%k) : (i32) -> ()\nreturn }')
    print("func.func @entry(%p: (i32) -> ()) {\n"
          "func.constant @f0 : (i32) -> ()\nfunc.constant @f1 : (i32) -> ()")
    for at, k in enumerate([7] * count + [last]):
        print(f"%k{at} = arith.constant {k} : i32\n"
              f"call_indirect %p(%k{at}) : (i32) -> ()")
    print("return }")


def obstacles(count):
    """Each function rejects its 0 until the next one has taken its own."""
    for link in range(count):
        print(f"func.func private @f{link}(%step: index, %c: i1) {{\n"
              "%0 = arith.constant 0 : index\n%r = scf.if %c -> index {\n"
              "scf.parallel (%i) = (%0) to (%0) step (%step) {}\n"
              "scf.yield %0 : index } else { scf.yield %0 : index }\n"
              f"call @f{link + 1}(%r, %c) : (index, i1) -> ()\n"
              '"test.probe"(%step) : (index) -> ()\nreturn }')
    print(f"func.func private @f{count}(%step: index, %c: i1) {{ return }}\n"
          "func.func @entry(%c: i1) {\n%0 = arith.constant 0 : index\n"
          "call @f0(%0, %c) : (index, i1) -> ()\nreturn }")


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


def part(count):
    """Passes a large slice of a resource, of which the callee reads one."""
    data = bytes(i % 100 for i in range(count + 5)).hex()
    whole, tensor = f"tensor<{count + 5}xi8>", f"tensor<{count}xi8>"
    print(f"func.func private @f(%part: {tensor}, %k: i8) {{\n"
          f'"npu.use"(%part, %k) : ({tensor}, i8) -> ()\nreturn }}\n'
          "func.func @entry() {\n%i = arith.constant 2 : index\n"
          f"%blob = arith.constant dense_resource<blob> : {whole}\n"
          f"%part = tensor.extract_slice %blob[5] [{count}] [1] : {whole} to "
          f"{tensor}\n%k = tensor.extract %part[%i] : {tensor}\n"
          f"call @f(%part, %k) : ({tensor}, i8) -> ()\nreturn }}\n"
          "{-# dialect_resources: {builtin: "
          f'{{blob: "0x01000000{data}"}}}} #-}}')


SHAPES = {shape.__name__: shape for shape in [
    chain, casts, callers, returns, pointers, obstacles, weights, part]}
SHAPES[sys.argv[1]](*map(int, sys.argv[2:]))
