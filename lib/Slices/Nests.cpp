//===- Nests.cpp - Finding the ends of an update nest ---------------------===//

#include "Merge.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// How many users of a container to look at for a second write to one window.
static constexpr size_t kMaxUsers = 64;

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

Slice slices::findMatchingWrite(Value tensor, const Window &window,
                                WriteAnalysis &analysis) {
  return findWriteTo(tensor, analysis, [&](Slice write) {
    return selectAlike(*write.getWindow(), window);
  });
}

/// Whether the piece of `write` comes from a read with its very operands.
static bool hasOwnRead(Slice write) {
  Slice read = findReadUnder(write.getPiece());
  auto getStatics = [](auto op) {
    return std::tuple(op.getStaticOffsetsAttr(), op.getStaticSizesAttr(),
                      op.getStaticStridesAttr());
  };
  return read && read.visit(getStatics) == write.visit(getStatics) &&
         llvm::equal(read->getOperands(), write->getOperands().drop_front());
}

bool slices::sharesItsRead(Slice write) {
  Value container = write.getContainer();
  size_t users = 0;
  for (Operation *user : container.getUsers()) {
    Slice other = Slice::get(user);
    if (other.isWrite() && other != write &&
        other.getContainer() == container && !hasOwnRead(other) &&
        selectAlike(*other.getWindow(), *write.getWindow()))
      return true;
    if (++users == kMaxUsers)
      break;
  }
  return false;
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
      write = findMatchingWrite(container, *slice.getWindow(), analysis);
  }
  while (write && analysis.followsItsOperands(write)) {
    Slice outer = findEnclosingWrite(write);
    if (!outer)
      return write;
    write = outer;
  }
  return {};
}
