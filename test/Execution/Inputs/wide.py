"""Prints a function with a wide signature: wide.py [bare|tied]."""

import sys

TENSOR, BUFFER = "tensor<4xi32>", "memref<4xi32>"
VIEW = "memref<4xi32, strided<[?], offset: ?>>"


def write(groups, arguments, results, body, attributes=""):
    """Repeats the ports and the body, with the group's number for #."""
    def join(pattern, ports):
        return ", ".join(pattern.format(f"%{name}{n}", type)
                         for n in range(groups)
                         for name, type in ports.items())

    print(f"func.func @f({join('{}: {}', arguments)}) -> "
          f"({join('{1}', results)}) {attributes} {{\n"
          "%i = arith.constant 2 : index")
    for n in range(groups):
        mark = "{fault}" if n == groups - 1 else ""
        print(f"%k{n} = arith.constant {mark} {n} : i32")
        print(body.replace("#", str(n)))
    print(f"return {join('{}', results)} : {join('{1}', results)}\n}}")


if "bare" in sys.argv:
    write(40, {"m": BUFFER}, {"x": "i32"},
          f"%x# = memref.load %m#[%i] : {BUFFER}", "attributes {llvm.bareptr}")
elif "tied" in sys.argv:
    write(40, {"m": BUFFER}, {"t": TENSOR}, f"""
%t# = bufferization.to_tensor %m# restrict writable : {BUFFER} to {TENSOR}
memref.store %k#, %m#[%i] : {BUFFER}""")
else:
    ports = {"t": TENSOR, "s": "i32", "v": "vector<4xi32>", "m": VIEW}
    write(12, ports, {"sum": TENSOR, "next": TENSOR, "x": "i32",
                      "part": "tensor<?xi32>", "w": "vector<4xi32>", **ports},
          f"""%sum# = arith.addi %t#, %t0 : {TENSOR}
%next# = tensor.insert %k# into %sum#[%i] : {TENSOR}
%part# = tensor.extract_slice %next#[1] [%i] [2] : {TENSOR} to tensor<?xi32>
%x# = memref.load %m#[%i] : {VIEW}
memref.store %s#, %m#[%i] : {VIEW}
%w# = vector.insert %x#, %v#[0] : i32 into vector<4xi32>""")
