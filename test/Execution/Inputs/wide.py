"""Prints a function with every kind of port, a dozen times over."""

GROUPS = 12
VIEW = "memref<4xi32, strided<[?], offset: ?>>"
ARGUMENTS = {"t": "tensor<4xi32>", "s": "i32", "v": "vector<4xi32>", "m": VIEW}
RESULTS = {"sum": "tensor<4xi32>", "next": "tensor<4xi32>", "x": "i32",
           "part": "tensor<?xi32>", "w": "vector<4xi32>", **ARGUMENTS}


def join(pattern, ports):
    return ", ".join(pattern.format(f"%{name}{n}", type)
                     for n in range(GROUPS) for name, type in ports.items())


print(f"func.func @f({join('{}: {}', ARGUMENTS)}) -> ({join('{1}', RESULTS)})"
      " {\n%i = arith.constant 2 : index")
for n in range(GROUPS):
    mark = "{fault}" if n == GROUPS - 1 else ""
    print(f"""%k{n} = arith.constant {mark} {n} : i32
%sum{n} = arith.addi %t{n}, %t{n // 2} : tensor<4xi32>
%next{n} = tensor.insert %k{n} into %sum{n}[%i] : tensor<4xi32>
%part{n} = tensor.extract_slice %next{n}[1] [%i] [2]
    : tensor<4xi32> to tensor<?xi32>
%x{n} = memref.load %m{n}[%i] : {VIEW}
memref.store %s{n}, %m{n}[%i] : {VIEW}
%w{n} = vector.insert %x{n}, %v{n}[0] : i32 into vector<4xi32>""")
print(f"return {join('{}', RESULTS)} : {join('{1}', RESULTS)}\n}}")
