//===- Callables.cpp - Facts about functions ------------------------------===//

#include "Callables.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::constants;

CallableOpInterface constants::getCallableOfArgument(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return {};
  Region *region = argument.getParentRegion();
  auto callable = dyn_cast<CallableOpInterface>(region->getParentOp());
  return callable && callable.getCallableRegion() == region ? callable
                                                            : nullptr;
}

std::string constants::describeCallable(Operation *callable) {
  if (auto symbol = dyn_cast<SymbolOpInterface>(callable))
    return concatText("@", symbol.getName());
  return concatText("'", callable->getName(), "'");
}

bool constants::isVariadic(Operation *callable) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(callable);
  return function && function.isVarArg();
}

bool constants::isForcedTailCall(Operation *op) {
  auto call = dyn_cast_if_present<LLVM::CallOp>(op);
  return call && call.getTailCallKind() == LLVM::TailCallKind::MustTail;
}

bool constants::isReplaceable(Operation *callable) {
  using enum LLVM::Linkage;
  auto function = dyn_cast<LLVM::LLVMFuncOp>(callable);
  auto attr = function ? function.getLinkageAttr()
                       : dyn_cast_if_present<LLVM::LinkageAttr>(
                             callable->getDiscardableAttr("llvm.linkage"));
  return attr &&
         llvm::is_contained({Weak, Linkonce, ExternWeak}, attr.getLinkage());
}

std::optional<Refusal> constants::checkClonable(Operation *callable,
                                                bool closedWorld) {
  if (!closedWorld && isReplaceable(callable))
    return Refusal("the linker may replace it; closed_world rules that out");
  // A table of those addresses would lead from a clone into the original.
  if (auto native = dyn_cast<LLVM::LLVMFuncOp>(callable);
      native && !native.getBody().getOps<LLVM::BlockTagOp>().empty())
    return Refusal("the address of one of its blocks may be taken");
  return std::nullopt;
}

void constants::makeLocalToFile(Operation *clone) {
  // LLVM goes by linkage alone, and the name could clash with another file's.
  if (auto native = dyn_cast<LLVM::LLVMFuncOp>(clone)) {
    native.setLinkage(LLVM::Linkage::Internal);
    native.setVisibility_(LLVM::Visibility::Default);
    native.removeComdatAttr();
  }
  auto scope =
      clone->getLoc()->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>();
  if (!scope)
    return;
  // No two functions may have one subprogram. Its variables name it by `recId`.
  LLVM::DISubprogramAttr subprogram = scope.getMetadata();
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](DistinctAttr id) {
    return id == subprogram.getId() || id == subprogram.getRecId()
               ? DistinctAttr::create(id.getReferencedAttr())
               : id;
  });
  replacer.recursivelyReplaceElementsIn(clone, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/true);
}
