//===- Nests.cpp - Finding the ends of an update nest ---------------------===//

#include "Merge.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

std::optional<Window> slices::findOrigin(Value stage, Slice write) {
  Slice read = Slice::defining(stage);
  if (!read.isRead() ||
      stripCasts(read.getContainer()) != stripCasts(write.getContainer()))
    return std::nullopt;
  Window from = *read.getWindow(), target = *write.getWindow();
  bool dropAlike = llvm::equal(from, target, [](const Span &a, const Span &b) {
    return a.pieceDim == b.pieceDim;
  });
  if (!dropAlike || !selectAlike(from, target))
    return std::nullopt;
  return from;
}

/// The write that puts `inner`'s result back where its container was read.
static Slice findEnclosingWrite(Slice inner) {
  if (inner->getNumResults() == 0)
    return {};
  Slice outer = Slice::soleUserOf(inner->getResult(0));
  return outer.isWrite() && findOrigin(inner.getContainer(), outer) ? outer
                                                                    : Slice();
}

/// The write to `tensor` itself that `accept` is the first to accept.
static Slice findWriteTo(Value tensor, WriteAnalysis &analysis,
                         function_ref<bool(Slice)> accept) {
  tensor = stripCasts(tensor);
  for (Operation *op : analysis.getWriters(tensor).ops)
    if (Slice write = Slice::get(op);
        write && stripCasts(write.getContainer()) == tensor && accept(write))
      return write;
  return {};
}

Slice slices::findNestWrite(Slice slice, WriteAnalysis &analysis) {
  if (isa<memref::SubViewOp>(*slice))
    return {};
  Slice write = slice;
  if (slice.isRead()) {
    // As the outer read of a nest, and then as the inner one.
    write = {};
    findWriteTo(slice.getPiece(), analysis, [&](Slice inner) {
      return static_cast<bool>(write = findEnclosingWrite(inner));
    });
    Value container = slice.getContainer();
    if (!write && !isExclusive(container) &&
        (Slice::defining(container).isRead() ||
         covers(*slice.getWindow(), container)))
      write = findWriteTo(container, analysis, [&](Slice candidate) {
        return selectAlike(*candidate.getWindow(), *slice.getWindow());
      });
  }
  while (write && analysis.followsItsOperands(write)) {
    Slice outer = findEnclosingWrite(write);
    if (!outer)
      return write;
    write = outer;
  }
  return {};
}
