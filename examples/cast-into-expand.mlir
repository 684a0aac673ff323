// The cast hides that there are 12 rows, so the reshape does not know %n.
func.func @split_rows(%m: memref<12x8xf32>, %n: index, %i: index) -> f32 {
  %cast = memref.cast %m : memref<12x8xf32> to memref<?x8xf32>
  %split = memref.expand_shape %cast [[0, 1], [2]] output_shape [%n, 4, 8]
      : memref<?x8xf32> into memref<?x4x8xf32>
  %x = memref.load %split[%i, %i, %i] : memref<?x4x8xf32>
  return %x : f32
}
