//===- Signatures.cpp - Taking arguments out of functions -----------------===//

#include "Signatures.h"

#include "Callables.h"

#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

std::optional<Refusal> constants::checkSignature(FunctionOpInterface function,
                                                 const BitVector &arguments,
                                                 const CallIndex &index) {
  if (index.isVisibleOutside(function))
    return Refusal("it is visible outside the module");
  if (!index.getOtherUsers(function).empty())
    return Refusal("its address is taken");
  if (isVariadic(function) || arguments.size() != function.getNumArguments() ||
      llvm::any_of(index.getCalls(function), [&](CallOpInterface call) {
        return call.getArgOperands().size() != arguments.size();
      }))
    return Refusal("its arguments and its calls' operands do not pair up");
  if (llvm::any_of(index.getCalls(function), isForcedTailCall) ||
      llvm::any_of(
          llvm::make_pointer_range(function.getFunctionBody().getOps()),
          isForcedTailCall))
    return Refusal("a musttail call ties it to that of another function");
  if (!function.getTypeWithoutArgs(arguments))
    return Refusal("its dialect cannot take arguments out of its type");
  return std::nullopt;
}

template <typename Element, typename Range>
static SmallVector<Element> dropMarked(Range range, const BitVector &marked) {
  SmallVector<Element> kept;
  for (auto [position, element] : llvm::enumerate(range))
    if (!marked.test(position))
      kept.push_back(element);
  return kept;
}

/// `llvm.call` hands out a range of arguments that does not update its segment.
static void repairSegments(CallOpInterface call, unsigned firstArgument) {
  StringRef name = "operandSegmentSizes";
  auto attr = call->getAttrOfType<DenseI32ArrayAttr>(name);
  SmallVector<int32_t> sizes(attr.asArrayRef());
  int32_t excess = llvm::sum_of(sizes) - call->getNumOperands();
  unsigned end = 0;
  *llvm::find_if(sizes, [&](int32_t size) {
    return (end += size) > firstArgument;
  }) -= excess;
  call->setAttr(name, DenseI32ArrayAttr::get(call.getContext(), sizes));
}

void constants::eraseOperands(CallOpInterface call, const BitVector &erased) {
  OperandRange operands = call.getArgOperands();
  unsigned first = operands.getBeginOperandIndex();
  SmallVector<Value> kept = dropMarked<Value>(operands, erased);
  call.getArgOperandsMutable().assign(kept);
  if (call->hasTrait<OpTrait::AttrSizedOperandSegments>())
    repairSegments(call, first);
  if (ArrayAttr attrs = call.getArgAttrsAttr();
      attrs && attrs.size() == erased.size())
    call.setArgAttrsAttr(ArrayAttr::get(call.getContext(),
                                        dropMarked<Attribute>(attrs, erased)));
}
