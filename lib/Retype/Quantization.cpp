//===- Quantization.cpp - Ranges stored in the IR -------------------------===//

#include "scalpel/Retype/Quantization.h"

#include "mlir/IR/Builders.h"

#include <functional>

using namespace mlir;
using namespace mlir::scalpel;

using MaybeRange = std::optional<RecordedRange>;

Type scalpel::getQuantizedType(Operation *function) {
  auto type = function->getAttrOfType<TypeAttr>(kQuantizedAttrName);
  return type ? type.getValue() : Type();
}

static Decision<MaybeRange> parseRange(Attribute attr) {
  if (!attr || isa<UnitAttr>(attr))
    return MaybeRange();
  std::optional<double> min, max;
  if (auto pair = dyn_cast<ArrayAttr>(attr); pair && pair.size() == 2) {
    min = getNumber(pair[0]);
    max = getNumber(pair[1]);
  }
  if (!min || !max)
    return Refusal("'", kRangeAttrName, "' must be [min, max], but is ", attr);
  if (*min > *max)
    return Refusal("'", kRangeAttrName,
                   "' has its minimum above its maximum: ", attr);
  return MaybeRange({*min, *max});
}

/// The function that `value` is an argument of, or null.
static FunctionOpInterface getOwningFunction(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return nullptr;
  return dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

Decision<MaybeRange> scalpel::getRecordedRange(Value value) {
  if (FunctionOpInterface function = getOwningFunction(value))
    return parseRange(function.getArgAttr(
        cast<BlockArgument>(value).getArgNumber(), kRangeAttrName));
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return MaybeRange();
  Attribute attr = result.getOwner()->getDiscardableAttr(kRangeAttrName);
  unsigned count = result.getOwner()->getNumResults();
  if (!attr || count == 1)
    return parseRange(attr);
  auto entries = dyn_cast<ArrayAttr>(attr);
  if (!entries || entries.size() != count ||
      !isa<ArrayAttr, UnitAttr>(entries[result.getResultNumber()]))
    return Refusal("'", kRangeAttrName,
                   "' must hold [min, max] or unit for each of the op's ",
                   count, " results, but is ", attr);
  return parseRange(entries[result.getResultNumber()]);
}

static Attribute getRangeAttr(MLIRContext *context, RecordedRange range) {
  return Builder(context).getF64ArrayAttr({range.min, range.max});
}

static void
setArgumentRanges(FunctionOpInterface function,
                  ArrayRef<std::pair<Value, RecordedRange>> ranges) {
  SmallVector<DictionaryAttr> all;
  function.getAllArgAttrs(all);
  for (auto [value, range] : ranges) {
    DictionaryAttr &own = all[cast<BlockArgument>(value).getArgNumber()];
    NamedAttrList list(own);
    list.set(kRangeAttrName, getRangeAttr(value.getContext(), range));
    own = list.getDictionary(value.getContext());
  }
  function.setAllArgAttrs(all);
}

void scalpel::setRecordedRanges(
    ArrayRef<std::pair<Value, RecordedRange>> ranges) {
  if (ranges.empty())
    return;
  if (FunctionOpInterface function = getOwningFunction(ranges.front().first))
    return setArgumentRanges(function, ranges);
  Operation *op = cast<OpResult>(ranges.front().first).getOwner();
  Builder builder(op);
  SmallVector<Attribute> entries(op->getNumResults(), builder.getUnitAttr());
  auto old =
      dyn_cast_or_null<ArrayAttr>(op->getDiscardableAttr(kRangeAttrName));
  if (old && old.size() == entries.size())
    llvm::replace_copy_if(old, entries.begin(),
                          std::not_fn(llvm::IsaPred<ArrayAttr>),
                          builder.getUnitAttr());
  for (auto [value, range] : ranges)
    entries[cast<OpResult>(value).getResultNumber()] =
        getRangeAttr(op->getContext(), range);
  op->setDiscardableAttr(kRangeAttrName, entries.size() == 1
                                             ? entries.front()
                                             : builder.getArrayAttr(entries));
}
