"""Prints a function that takes the head off a tensor again and again."""

import sys

print("func.func private @use(tensor<1xf32>)\n"
      "func.func @f(%v0: tensor<?xf32>, %n: index, %m: index)"
      " -> tensor<?xf32> {")
depth, has_obstacles = int(sys.argv[1]), sys.argv[2:] == ["obstacles"]
for n in range(1, depth + 1):
    source = f"%v{n - 1}"
    if has_obstacles:
        print(f"%e{n} = tensor.empty(%n) : tensor<?xf32>\n"
              f"%w{n} = tensor.insert_slice {source} into %e{n}[%n] [%m] [1]"
              " : tensor<?xf32> into tensor<?xf32>")
        source = f"%w{n}"
    print(f"%v{n} = tensor.extract_slice {source}[1] [%n] [1]"
          " : tensor<?xf32> to tensor<?xf32>\n"
          f"%h{n} = tensor.extract_slice %v{n}[0] [1] [1] {{head}}"
          " : tensor<?xf32> to tensor<1xf32>\n"
          f"func.call @use(%h{n}) : (tensor<1xf32>) -> ()")
print(f"return %v{depth} : tensor<?xf32>\n}}")
