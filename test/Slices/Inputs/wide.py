"""Prints slices beside a wide op: wide.py call|loop|reader|writer N."""

import sys

kind, width = sys.argv[1], int(sys.argv[2])
T, OUTER = "tensor<16xf32>", "tensor<8xf32>"
scalars = ", ".join(["f32"] * width)
if kind == "call":
    print(f"""func.func private @g({T}) -> ({scalars})
func.func @f(%t: {T}) -> tensor<2xf32> {{
%a = tensor.extract_slice %t[4] [8] [1] : {T} to {OUTER}
%r:{width} = call @g(%t) : ({T}) -> ({scalars})
%b = tensor.extract_slice %a[1] [2] [1] : {OUTER} to tensor<2xf32>
return %b : tensor<2xf32> }}""")
elif kind in ("reader", "writer"):
    signature = f"({T}, {scalars}) -> {T if kind == 'writer' else 'f32'}"
    print(f"""func.func private @g{signature}
func.func @f(%t: {T}, %x: f32) -> tensor<2xf32> {{
%a = tensor.extract_slice %t[4] [8] [1] : {T} to {OUTER}
%r = call @g(%t{", %x" * width}) : {signature}
%b = tensor.extract_slice %a[1] [2] [1] : {OUTER} to tensor<2xf32>
return %b : tensor<2xf32> }}""")
else:
    rest = range(1, width)
    types = T + ", f32" * len(rest)
    print(f"""func.func @f(%t: {T}, %x: f32, %n: index) -> {T} {{
%a = tensor.extract_slice %t[0] [16] [1] : {T} to {T}
%r:{width} = scf.for %i = %n to %n step %n
    iter_args(%u = %a{"".join(f", %x{n} = %x" for n in rest)}) -> ({types}) {{
  scf.yield %u{", %x" * len(rest)} : {types}
}}
return %r#0 : {T} }}""")
