//===- DataWindow.h - Where a slice's elements lie in the data --*- C++ -*-===//

#ifndef SCALPEL_LIB_CONSTANTS_DATAWINDOW_H
#define SCALPEL_LIB_CONSTANTS_DATAWINDOW_H

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Allocator.h"

#include <memory>
#include <optional>

namespace mlir::scalpel::constants {

/// The elements of a slice, as positions in the data of a constant.
struct DataWindow {
  /// A dimension of over one element.
  struct Run {
    int64_t count;
    int64_t step;

    bool operator==(const Run &) const = default;
  };

  bool operator==(const DataWindow &other) const {
    return first == other.first && runs == other.runs;
  }

  /// The position in the data of the element at row-major `position`.
  int64_t locate(int64_t position) const;

  /// The window of a slice of these elements, when they have `shape`. There is
  /// none if that shape leaves them unevenly spaced.
  std::optional<DataWindow> slice(ArrayRef<int64_t> shape,
                                  ArrayRef<int64_t> offsets,
                                  ArrayRef<int64_t> sizes,
                                  ArrayRef<int64_t> strides) const;

  int64_t first = 0;
  /// Innermost first.
  SmallVector<Run, 2> runs = {};

  // What takes a pass over the elements is found once for all their users.
  std::optional<bool> isUniform = {};
  DenseElementsAttr copy = {};
};

/// Holds the windows of one analysis, since allocating each by itself takes
/// longer than computing it. It lasts as long as any of them is in use.
class WindowPool : public std::enable_shared_from_this<WindowPool> {
public:
  std::shared_ptr<DataWindow> add(DataWindow window) {
    return {shared_from_this(),
            new (windows.Allocate()) DataWindow(std::move(window))};
  }

private:
  llvm::SpecificBumpPtrAllocator<DataWindow> windows;
};

} // namespace mlir::scalpel::constants

#endif // SCALPEL_LIB_CONSTANTS_DATAWINDOW_H
