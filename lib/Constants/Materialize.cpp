//===- Materialize.cpp - Replacing a value by a constant op ---------------===//

#include "Materialize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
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
  if (auto tensor = dyn_cast<RankedTensorType>(own);
      tensor && tensor.getEncoding() && !constant.getLiteral())
    return Refusal("no constant op is known for its encoding");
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

/// Bufferization has to write such a use in place, and cannot in a constant.
static bool needsWritable(OpOperand &use) {
  auto op = dyn_cast<bufferization::MaterializeInDestinationOp>(use.getOwner());
  return op && &use == &op.getDestMutable();
}

Refusal constants::explainRejection(const Site &site) {
  if (isa<bufferization::MaterializeInDestinationOp>(site.rejecter))
    return Refusal("'", site.rejecter->getName(),
                   "' cannot write to a constant");
  return Refusal("'", site.rejecter->getName(), "' would not verify with ",
                 site.constant);
}

Operation *Materializer::findRejectingUser(ArrayRef<Site> sites) {
  SmallVector<std::pair<OpOperand *, Value>> uses;
  for (const Site &site : sites) {
    for (OpOperand &use : llvm::make_early_inc_range(site.value.getUses())) {
      uses.emplace_back(&use, site.value);
      use.set(site.replacement);
    }
  }
  llvm::SaveAndRestore silent = silencer.silence();
  llvm::SmallPtrSet<Operation *, 8> verified;
  auto *rejected = llvm::find_if(uses, [&](std::pair<OpOperand *, Value> use) {
    if (needsWritable(*use.first))
      return true;
    // Calls and terminators take any value.
    Operation *user = use.first->getOwner();
    return !user->hasTrait<OpTrait::IsTerminator>() &&
           !isa<CallOpInterface>(user) && verified.insert(user).second &&
           failed(user->getName().verifyInvariants(user));
  });
  for (auto [use, value] : llvm::reverse(uses))
    use->set(value);
  return rejected == uses.end() ? nullptr : rejected->first->getOwner();
}

// All sites are tried together, so that a user of many is verified once.
void Materializer::replaceUses(MutableArrayRef<Site> sites) {
  // Each argument's constant goes first, so the last one is placed first.
  SmallVector<Operation *> ops;
  for (Site &site : llvm::reverse(sites)) {
    if (site.value.use_empty())
      continue;
    ops.append(build(site.value, site.constant));
    site.replacement = ops.back()->getResult(0);
  }

  if (Operation *user = findRejectingUser(sites)) {
    for (Operation *op : llvm::reverse(ops))
      op->erase();
    if (sites.size() == 1) {
      sites.front().replacement = nullptr;
      sites.front().rejecter = user;
      return;
    }
    replaceUses(sites.drop_front(sites.size() / 2));
    return replaceUses(sites.take_front(sites.size() / 2));
  }

  // The listener hears of the new ops only once they are there to stay.
  if (OpBuilder::Listener *listener = rewriter.getListener())
    for (Operation *op : ops)
      listener->notifyOperationInserted(op, /*previous=*/{});
  for (const Site &site : sites)
    if (site.replacement)
      rewriter.replaceAllUsesWith(site.value, site.replacement);
}
