// memref.cast refuses to change a rank, so this goes through an unranked type.
// It verifies, and is undefined at run time.
func.func @as_matrix(%m: memref<1x1x512x2048xf32>) -> memref<512x2048xf32> {
  %any = memref.cast %m : memref<1x1x512x2048xf32> to memref<*xf32>
  %matrix = memref.cast %any : memref<*xf32> to memref<512x2048xf32>
  return %matrix : memref<512x2048xf32>
}
