//===- OpList.cpp - An ordered set of ops ---------------------------------===//

#include "scalpel/Support/OpList.h"

using namespace mlir;
using namespace mlir::scalpel;

bool OpList::insert(Operation *op) {
  if (!positions.try_emplace(op, ops.size()).second)
    return false;
  ops.push_back(op);
  return true;
}

void OpList::insertAll(ArrayRef<Operation *> more) {
  positions.reserve(positions.size() + more.size());
  for (Operation *op : more)
    insert(op);
}

bool OpList::remove(Operation *op) {
  auto found = positions.find(op);
  if (found == positions.end())
    return false;
  ops[found->second] = nullptr;
  positions.erase(found);
  return true;
}

Operation *OpList::takeFirst() {
  while (first < ops.size()) {
    if (Operation *op = ops[first++]) {
      positions.erase(op);
      return op;
    }
  }
  clear();
  return nullptr;
}

SmallVector<Operation *> OpList::takeAll() {
  SmallVector<Operation *> all;
  all.reserve(positions.size());
  llvm::copy_if(ArrayRef(ops).drop_front(first), std::back_inserter(all),
                [](Operation *op) { return op != nullptr; });
  clear();
  return all;
}

void OpList::clear() {
  ops.clear();
  positions.clear();
  first = 0;
}
