//===- PlanRow.cpp - Merging a tile that is updated several times ---------===//
//
// Unrolling the inner loop of a tiling leaves a row: a tile is extracted,
// updated by one insert after another, and put back. Each of those inserts can
// go straight to the container, and each read of the tile in between can read
// the container as it is by then. They have to change all at once, because
// bufferization copies a tile that is no longer put back as a whole.
//
//===----------------------------------------------------------------------===//

#include "Merge.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::slices;

/// How far to look for the end of a row, and at how many uses of one tile.
static constexpr size_t kMaxSearch = 1024;

/// The first write with `tensor` as its container, or null.
static Slice findNextWrite(Value tensor) {
  size_t uses = 0;
  for (Operation *user : tensor.getUsers()) {
    Slice write = Slice::get(user);
    if (write.isWrite() && write.getContainer() == tensor)
      return write;
    if (++uses == kMaxSearch)
      break;
  }
  return {};
}

Slice slices::findRowWrite(Slice slice, DenseSet<Operation *> &visited) {
  if (!isa<tensor::ExtractSliceOp, tensor::InsertSliceOp>(*slice))
    return {};
  Slice insert = slice;
  if (slice.isRead()) {
    // As the read of the tile, and then as a read from it.
    insert = findNextWrite(slice.getPiece());
    if (!insert && Slice::get(slice.getContainer().getDefiningOp()))
      insert = findNextWrite(slice.getContainer());
  }
  for (size_t step = 0; step < kMaxSearch; ++step) {
    if (!insert || insert->getNumResults() == 0 ||
        !visited.insert(insert).second)
      break;
    if (Slice user = Slice::soleUserOf(insert->getResult(0)); user.isWrite())
      return user;
    insert = findNextWrite(insert->getResult(0));
  }
  return {};
}

/// What `slice` of the tile becomes on `container`, which has the shape of
/// `whole`, the tensor that the tile is taken from at `origin`.
static Decision<NewSlice> rebase(Slice slice, const Window &origin, Value whole,
                                 Value container) {
  Window window = compose(origin, *slice.getWindow());
  if (auto refusal = checkEncoding(slice.getContainer(), whole.getType(),
                                   slice.getPieceType()))
    return *refusal;
  if (auto refusal = checkRange(window, whole))
    return *refusal;
  Decision<Form> form = chooseForm(window, whole, slice);
  if (!form || *form == Form::Expanded)
    return refuseReshapedNest();
  return NewSlice{slice, container,
                  slice.isWrite() ? slice.getPiece() : nullptr,
                  std::move(window)};
}

/// Adds to `row` the changes to `insert` and to the reads of its container.
static std::optional<Refusal> planUpdate(Slice insert, const Window &origin,
                                         Value whole, bool isFirst,
                                         std::vector<Merge> &row) {
  Value tile = insert.getContainer();
  Value container = isFirst ? whole : tile;
  Decision<NewSlice> write = rebase(insert, origin, whole, container);
  if (!write)
    return write.getRefusal();
  Merge update;
  update.write = std::move(*write);

  for (OpOperand &use : tile.getUses()) {
    Operation *user = use.getOwner();
    if (&use == &insert->getOpOperand(1) || (isFirst && getQueriedDim(user)))
      continue;
    Operation *here = insert->getBlock()->findAncestorOpInBlock(*user);
    if (!Slice::get(user).isRead() || !here || !here->isBeforeInBlock(insert))
      return Refusal("the tile is also used as a whole, or after its next "
                     "update, so its outer slices have to stay");
    Decision<NewSlice> read =
        rebase(Slice::get(user), origin, whole, container);
    if (!read)
      return read.getRefusal();
    bool isPaired = !update.read.op && here == user &&
                    selectAlike(read->window, update.write.window);
    (isPaired ? update : row.emplace_back()).read = std::move(*read);
  }
  row.push_back(std::move(update));
  return std::nullopt;
}

std::optional<Decision<Merge>> slices::planRow(Slice write,
                                               WriteAnalysis &analysis) {
  Slice last = Slice::get(write.getPiece().getDefiningOp());
  if (!last.isWrite() ||
      !last.getContainer().getDefiningOp<tensor::InsertSliceOp>() ||
      !isa<tensor::InsertSliceOp>(*write) || !last->hasOneUse())
    return std::nullopt;
  SmallVector<Slice> inserts;
  Value tile = write.getPiece();
  Slice producer;
  while ((producer = Slice::get(tile.getDefiningOp()))) {
    if (producer->getBlock() != write->getBlock() ||
        !analysis.followsItsOperands(producer))
      return std::nullopt;
    if (producer.isRead())
      break;
    inserts.push_back(producer);
    tile = producer.getContainer();
  }
  Value whole = write.getContainer();
  if (!producer || producer.getContainer() != whole)
    return std::nullopt;
  std::optional<Window> origin = findOrigin(tile, write);
  if (!origin)
    return std::nullopt;

  if (auto refusal = checkRepeats(*origin))
    return *refusal;
  if (!llvm::all_of(whole.getUsers(), [&](Operation *user) {
        return user == producer || user == write || getQueriedDim(user);
      }))
    return Refusal("the tensor that holds the tile has other users, so "
                   "updating it earlier could make bufferization copy");
  Merge merge;
  for (Slice insert : llvm::reverse(inserts))
    if (auto refusal = planUpdate(insert, *origin, whole,
                                  insert == inserts.back(), merge.row))
      return *refusal;
  merge.bypassed = 1;
  merge.write = {write, whole, write.getPiece(), {}, Form::Identity};
  return merge;
}
