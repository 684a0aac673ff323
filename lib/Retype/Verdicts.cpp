//===- Verdicts.cpp - Asking verifiers about the new type -----------------===//

#include "Verdicts.h"

#include "Repairs.h"
#include "scalpel/Support/Silencer.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

bool Verdicts::askVerifier(Operation *op, bool inResults) const {
  SmallVector<Value> values(op->getOperands());
  if (inResults)
    llvm::append_range(values, op->getResults());
  llvm::erase_if(
      values, [&](Value value) { return !retyping.affects(value.getType()); });
  auto setElements = [&](Type element) {
    for (Value value : values)
      value.setType(withElement(value.getType(), element));
  };
  Silencer silencer(op->getContext());
  llvm::SaveAndRestore silent = silencer.silence();
  std::optional<Attribute> accumulator = op->getInherentAttr(kAccumulatorName);
  setElements(retyping.to);
  retypeAccumulator(op, retyping);
  bool accepts = succeeded(op->getName().verifyInvariants(op));
  setElements(retyping.from);
  if (accumulator)
    op->setAttr(kAccumulatorName, *accumulator);
  return accepts;
}

/// Whether `op` may have a zero point. Only i8 allows one that is not zero, so
/// the verdict depends on more than types.
static bool mayHaveZeroPoint(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.getShape() == ArrayRef<int64_t>{1};
  });
}

bool Verdicts::acceptsNewType(Operation *op, bool inResults) {
  // The verifier would compare the new type with the old bounds.
  if (isa<tosa::ClampOp>(op) || op->getNumRegions() != 0 || !op->isRegistered())
    return true;
  if (isa<IntegerType>(retyping.from) && mayHaveZeroPoint(op))
    return askVerifier(op, inResults);

  auto [entry, isNew] = byName.try_emplace(op->getName().getAsOpaquePointer());
  Known &known = entry->second;
  if (isNew)
    known.hasAccumulator =
        llvm::is_contained(op->getName().getAttributeNames(), kAccumulatorName);
  Key key;
  for (OpOperand &operand : op->getOpOperands())
    key.push_back(retyping.getElement(operand.get().getType()));
  for (unsigned i = 0, count = op->getNumResults(); i < count; ++i)
    key.push_back(retyping.getElement(op->getResult(i).getType()));
  if (known.hasAccumulator)
    if (auto accumulator = op->getAttrOfType<TypeAttr>(kAccumulatorName))
      key.push_back(accumulator.getValue());

  for (auto &[types, verdict] : known.verdicts)
    if (types == key)
      return verdict;
  return known.verdicts.emplace_back(key, askVerifier(op, inResults)).second;
}
