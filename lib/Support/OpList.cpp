//===- OpList.cpp - An ordered set of ops ---------------------------------===//

#include "scalpel/Support/OpList.h"

using namespace mlir;
using namespace mlir::scalpel;

bool OpList::insert(Operation *op) {
  unsigned &number = numbers[op];
  if (number != 0 && ops[number - 1] == op)
    return false;
  ops.push_back(op);
  number = ops.size();
  ++count;
  return true;
}

void OpList::insertAll(ArrayRef<Operation *> more) {
  ops.reserve(ops.size() + more.size());
  for (Operation *op : more)
    insert(op);
}

bool OpList::remove(Operation *op) {
  if (!contains(op))
    return false;
  ops[numbers.lookup(op) - 1] = nullptr;
  --count;
  return true;
}

Operation *OpList::takeFirst() {
  while (first < ops.size()) {
    if (Operation *op = std::exchange(ops[first++], nullptr)) {
      --count;
      return op;
    }
  }
  clear();
  return nullptr;
}

SmallVector<Operation *> OpList::takeAll() {
  SmallVector<Operation *> all = std::move(ops);
  llvm::erase(all, nullptr);
  clear();
  return all;
}

void OpList::clear() {
  ops.clear();
  numbers.clear();
  first = count = 0;
}
