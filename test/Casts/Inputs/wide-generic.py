"""Prints a linalg.generic with this many operands, all of them one view."""

import sys

count = int(sys.argv[1])
view = "memref<?x4xf32>"
print(f"""func.func @f(%m: memref<8xf32>, %n: index) {{
%c = memref.cast %m : memref<8xf32> to memref<?xf32>
%e = memref.expand_shape %c [[0, 1]] output_shape [%n, 4]
    : memref<?xf32> into {view}
linalg.generic {{iterator_types = ["parallel", "parallel"],
    indexing_maps = [{", ".join(["affine_map<(i, j) -> (i, j)>"] * count)}]}}
    ins({", ".join(["%e"] * (count - 1))} : {", ".join([view] * (count - 1))})
    outs(%e : {view}) {{
^bb0({", ".join(f"%x{at}: f32" for at in range(count))}):
  linalg.yield %x0 : f32
}}
return
}}""")
