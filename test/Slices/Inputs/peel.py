"""Prints a function that takes the head off a tensor again and again."""

import sys

print("func.func private @use(tensor<1xf32>)\n"
      "func.func @f(%v0: tensor<?xf32>, %n: index) -> tensor<?xf32> {")
depth = int(sys.argv[1])
for n in range(1, depth + 1):
    print(f"%v{n} = tensor.extract_slice %v{n - 1}[1] [%n] [1]"
          " : tensor<?xf32> to tensor<?xf32>\n"
          f"%h{n} = tensor.extract_slice %v{n}[0] [1] [1] {{head}}"
          " : tensor<?xf32> to tensor<1xf32>\n"
          f"func.call @use(%h{n}) : (tensor<1xf32>) -> ()")
print(f"return %v{depth} : tensor<?xf32>\n}}")
