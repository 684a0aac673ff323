//===- DataWindow.cpp - Where a slice's elements lie in the data ----------===//

#include "DataWindow.h"

using namespace mlir;
using namespace mlir::scalpel::constants;

int64_t DataWindow::locate(int64_t position) const {
  int64_t found = first;
  for (Run run : runs) {
    found += position % run.count * run.step;
    position /= run.count;
  }
  return found;
}

std::optional<DataWindow> DataWindow::slice(ArrayRef<int64_t> shape,
                                            ArrayRef<int64_t> offsets,
                                            ArrayRef<int64_t> sizes,
                                            ArrayRef<int64_t> strides) const {
  DataWindow part{first};
  const Run *next = runs.begin();
  // What the dimensions so far have left of the current run.
  Run rest = {1, 0};
  for (size_t dim = shape.size(); dim-- > 0;) {
    if (rest.count == 1 && shape[dim] != 1)
      rest = *next++;
    if (rest.count % shape[dim] != 0)
      return std::nullopt;
    part.first += offsets[dim] * rest.step;
    if (sizes[dim] != 1) {
      Run run = {sizes[dim], strides[dim] * rest.step};
      Run *inner = part.runs.empty() ? nullptr : &part.runs.back();
      if (inner && inner->count * inner->step == run.step)
        inner->count *= run.count;
      else
        part.runs.push_back(run);
    }
    rest = {rest.count / shape[dim], rest.step * shape[dim]};
  }
  return part;
}
