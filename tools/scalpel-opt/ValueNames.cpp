//===- ValueNames.cpp - Names that stay put across a rewrite --------------===//

#include "ValueNames.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

/// The values that carry a name: block arguments, and each op's first result.
/// An op comes after the ops inside it.
static SmallVector<Value> getNamedValues(Operation *payload) {
  SmallVector<Value> values;
  payload->walk([&](Operation *op) {
    if (op->getNumResults() != 0)
      values.push_back(op->getResult(0));
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(values, block.getArguments());
  });
  return values;
}

ValueNames::Identity::Identity(Value value)
    : address(value.getAsOpaquePointer()),
      location(value.getLoc().getAsOpaquePointer()) {
  if (Operation *op = value.getDefiningOp())
    kind = op->getName().getAsOpaquePointer();
  Operation *parent =
      value.getParentBlock() ? value.getParentBlock()->getParentOp() : nullptr;
  while (parent && !parent->hasTrait<OpTrait::IsIsolatedFromAbove>())
    parent = parent->getParentOp();
  if (parent)
    scope = parent->getLoc().getAsOpaquePointer();
}

/// The name that the input gives to `value`, or nothing. A block argument is
/// located at its name, and an op just after the names of its results.
static StringRef findNameInInput(Value value, llvm::SourceMgr &input) {
  const llvm::MemoryBuffer &file = *input.getMemoryBuffer(1);
  auto position = dyn_cast<FileLineColLoc>(value.getLoc());
  if (!position || position.getFilename() != file.getBufferIdentifier())
    return "";
  // Asking for the column too would scan the line for each value on it.
  SMLoc line = input.FindLocForLineAndColumn(1, position.getLine(), 1);
  if (!line.isValid() || position.getColumn() == 0)
    return "";

  auto isInName = [](char c) {
    return llvm::isAlnum(c) || StringRef("$._-").contains(c);
  };
  StringRef text = file.getBuffer();
  size_t offset = line.getPointer() - text.data() + position.getColumn() - 1;
  if (Operation *op = value.getDefiningOp()) {
    StringRef before = text.take_front(offset).rtrim();
    if (!before.ends_with("="))
      return "";
    // Go back over `%b, ` to the first name of `%a, %b =`.
    for (unsigned result = 0; result < op->getNumResults(); ++result) {
      offset = before.rfind('%');
      before = before.take_front(offset).rtrim();
      if (!before.ends_with(","))
        break;
    }
  }
  text = text.substr(offset);
  return text.consume_front("%") ? text.take_while(isInName) : "";
}

ValueNames::ValueNames(Operation *payload, llvm::MemoryBufferRef input) {
  llvm::SourceMgr lines;
  lines.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(input), SMLoc());
  AsmState state(payload, OpPrintingFlags().assumeVerified());
  for (Value value : getNamedValues(payload)) {
    std::string printed;
    StringRef name = findNameInInput(value, lines);
    if (name.empty()) {
      llvm::raw_string_ostream os(printed);
      value.printAsOperand(os, state);
      name = StringRef(printed).drop_front().split('#').first;
    }
    // The printer keeps plain numbers for itself.
    originals.emplace_back(Identity(value),
                           (llvm::isDigit(name[0]) ? "v" : "") + name.str());
  }
}

void ValueNames::nameCopies(Operation *payload, const IRMapping &copies) const {
  SmallVector<Value> values = getNamedValues(payload);
  SmallVector<StringRef> names(values.size());
  llvm::BitVector taken(originals.size());

  // Pairs up the unnamed values and the unused names that agree on `getKey`.
  // It works backwards, since a replacement comes after the ops that feed it.
  auto match = [&](auto getKey) {
    using Key = decltype(getKey(std::declval<Identity>()));
    DenseMap<Key, SmallVector<unsigned, 1>> candidates;
    for (auto [index, original] : llvm::enumerate(originals))
      if (!taken[index])
        candidates[getKey(original.first)].push_back(index);
    for (auto [value, name] : llvm::reverse(llvm::zip(values, names))) {
      auto found = candidates.find(getKey(Identity(value)));
      if (!name.empty() || found == candidates.end() || found->second.empty())
        continue;
      unsigned index = found->second.pop_back_val();
      taken.set(index);
      name = originals[index].second;
    }
  };
  match([](Identity v) {
    return std::tuple(v.scope, v.address, v.location, v.kind);
  });
  match([](Identity v) { return std::tuple(v.scope, v.location, v.kind); });
  match([](Identity v) {
    return std::tuple(v.scope, v.location, unsigned(!v.kind));
  });

  size_t newValues = 0;
  for (auto [value, name] : llvm::zip(values, names)) {
    std::string text =
        name.empty() ? "new" + std::to_string(newValues++) : name.str();
    copies.lookup(value).setLoc(
        NameLoc::get(StringAttr::get(value.getContext(), text)));
  }
}
