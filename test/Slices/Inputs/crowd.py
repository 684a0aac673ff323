"""Prints a function in which many slices read one slice of a tensor."""

import sys

readers, updated = int(sys.argv[1]), sys.argv[2] == "updated"
print("""func.func private @use(tensor<1xf32>)
func.func @f(%t: tensor<9000xf32>, %x: f32) -> tensor<9000xf32> {
%a = tensor.extract_slice %t[7] [8000] [1]
    : tensor<9000xf32> to tensor<8000xf32>""")
for n in range(readers):
    print(f"%v{n} = tensor.extract_slice %a[{n}] [1] [1]"
          " : tensor<8000xf32> to tensor<1xf32>\n"
          f"func.call @use(%v{n}) : (tensor<1xf32>) -> ()")
if updated:
    print("%u = linalg.fill ins(%x : f32) outs(%t : tensor<9000xf32>)"
          " -> tensor<9000xf32>")
print(f"return {'%u' if updated else '%t'} : tensor<9000xf32>\n}}")
