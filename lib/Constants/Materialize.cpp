//===- Materialize.cpp - Replacing a value by a constant op ---------------===//

#include "Materialize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

std::optional<Refusal> constants::checkMaterializable(Constant constant,
                                                      Type type) {
  if (isa<BaseMemRefType>(type))
    return Refusal("it is a buffer, which stays shared");
  if (constant.getCopySize() > kMaxCopiedElements)
    return Refusal("its ", constant.getCopySize(),
                   " elements stay shared; at most ", kMaxCopiedElements,
                   " are copied");
  Type own = constant.getType();
  auto shaped = dyn_cast<ShapedType>(own);
  if (shaped && !constant.isOpaque() && !shaped.hasStaticShape())
    return Refusal("its shape is not static");
  Type element = getElementTypeOrSelf(own);
  bool isArith =
      !constant.isOpaque() && (element.isSignlessIntOrIndexOrFloat() ||
                               (shaped && isa<ComplexType>(element)));
  if ((!constant.getLiteral() && !isArith) ||
      (own != type && !tensor::CastOp::areCastCompatible(own, type)))
    return Refusal("no constant op is known for ", type);
  return std::nullopt;
}

/// Builds the ops that give `constant` as a value like `value`, in order.
static SmallVector<Operation *, 2> build(Value value, Constant constant) {
  OpBuilder builder(value.getContext());
  if (Operation *producer = value.getDefiningOp())
    builder.setInsertionPoint(producer);
  else
    builder.setInsertionPointToStart(value.getParentBlock());
  // A copy of the original op keeps the payload in its own dialect.
  SmallVector<Operation *, 2> ops = {
      constant.getLiteral()
          ? builder.clone(*constant.getLiteral())
          : arith::ConstantOp::create(builder, value.getLoc(),
                                      cast<TypedAttr>(constant.getAttribute()))
                .getOperation()};
  if (Value made = ops[0]->getResult(0); made.getType() != value.getType())
    ops.push_back(
        tensor::CastOp::create(builder, value.getLoc(), value.getType(), made));
  return ops;
}

Materializer::Materializer(RewriterBase &rewriter)
    : rewriter(rewriter), silencer(rewriter.getContext()) {}

Operation *Materializer::findRejectingUser(Value value, Value replacement) {
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(value.getUses()));
  for (OpOperand *use : uses)
    use->set(replacement);
  llvm::SaveAndRestore silent = silencer.silence();
  llvm::SmallPtrSet<Operation *, 8> verified;
  OpOperand **rejected = llvm::find_if(uses, [&](OpOperand *use) {
    // Calls and terminators take any value, and can have very many operands.
    Operation *user = use->getOwner();
    return !user->hasTrait<OpTrait::IsTerminator>() &&
           !isa<CallOpInterface>(user) && verified.insert(user).second &&
           failed(user->getName().verifyInvariants(user));
  });
  for (OpOperand *use : llvm::reverse(uses))
    use->set(value);
  return rejected == uses.end() ? nullptr : (*rejected)->getOwner();
}

Decision<Value> Materializer::replaceUses(Value value, Constant constant) {
  // The listener hears of the new ops only once they are there to stay.
  SmallVector<Operation *, 2> ops = build(value, constant);
  Value replacement = ops.back()->getResult(0);
  if (Operation *user = findRejectingUser(value, replacement)) {
    for (Operation *op : llvm::reverse(ops))
      op->erase();
    return Refusal("'", user->getName(), "' would not verify with ", constant);
  }
  if (OpBuilder::Listener *listener = rewriter.getListener())
    for (Operation *op : ops)
      listener->notifyOperationInserted(op, /*previous=*/{});
  rewriter.replaceAllUsesWith(value, replacement);
  return replacement;
}
