"""Prints a function in which many slices read one slice of a tensor."""

import sys

readers, kind = int(sys.argv[1]), sys.argv[2]
print("""func.func private @use(tensor<1xf32>)
func.func @f(%t: tensor<9000xf32>, %x: f32) -> tensor<9000xf32> {
%a = tensor.extract_slice %t[7] [8000] [1]
    : tensor<9000xf32> to tensor<8000xf32>""")
if kind == "added":
    print("%sum = arith.addf %a, %a : tensor<8000xf32>")
for n in range(readers):
    mark = " {last}" if n == readers - 1 else ""
    print(f"%v{n} = tensor.extract_slice %a[{n}] [1] [1]{mark}"
          " : tensor<8000xf32> to tensor<1xf32>\n"
          f"func.call @use(%v{n}) : (tensor<1xf32>) -> ()")
if kind == "updated":
    print("%u = linalg.fill ins(%x : f32) outs(%t : tensor<9000xf32>)"
          " -> tensor<9000xf32>")
print(f"return {'%u' if kind == 'updated' else '%t'} : tensor<9000xf32>\n}}")
