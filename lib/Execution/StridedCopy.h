//===- StridedCopy.h - Between strided and row-major data -------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_STRIDEDCOPY_H
#define SCALPEL_LIB_EXECUTION_STRIDEDCOPY_H

#include "scalpel/Execution/Array.h"

#include <cstring>

namespace mlir::scalpel::execution {

/// Calls `copy(dense, strided, count)`, all in bytes, for each stretch of
/// `array` that is also contiguous under `strides`.
template <typename Copy>
void forEachStretch(const Array &array, ArrayRef<int64_t> strides, Copy copy) {
  ArrayRef<int64_t> outer = array.getShape();
  int64_t total = array.size(), width = array.getType().getBytes();
  int64_t length = 1;
  while (total != 0 && !outer.empty() && strides[outer.size() - 1] == length) {
    length *= outer.back();
    outer = outer.drop_back();
  }
  SmallVector<int64_t> index(outer.size(), 0);
  for (int64_t dense = 0, strided = 0; dense < total; dense += length) {
    copy(dense * width, strided * width, length * width);
    for (size_t dim = outer.size(); dim-- > 0;) {
      strided += strides[dim];
      if (++index[dim] < outer[dim])
        break;
      strided -= strides[dim] * index[dim];
      index[dim] = 0;
    }
  }
}

/// Reads the elements that start at `first` and lie `strides` elements apart.
inline Array gather(const ElementType &type, ArrayRef<int64_t> shape,
                    const char *first, ArrayRef<int64_t> strides) {
  Array array(type, shape);
  forEachStretch(array, strides, [&](int64_t to, int64_t from, size_t count) {
    std::memcpy(&array.getBytes()[to], first + from, count);
  });
  return array;
}

/// The inverse of `gather`.
inline void scatter(const Array &array, char *first,
                    ArrayRef<int64_t> strides) {
  forEachStretch(array, strides, [&](int64_t from, int64_t to, size_t count) {
    std::memcpy(first + to, &array.getBytes()[from], count);
  });
}

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_STRIDEDCOPY_H
