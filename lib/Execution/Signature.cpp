//===- Signature.cpp - What a function takes and returns ------------------===//

#include "Signature.h"

#include "scalpel/Execution/Errors.h"
#include "scalpel/Support/Quantization.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

ArrayRef<int64_t> Port::getShape() const {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>();
}

bool Port::hasStaticShape() const {
  return !isUnranked() && ShapedType::isStaticShape(getShape());
}

bool Port::accepts(ArrayRef<int64_t> shape) const {
  return isUnranked() || succeeded(verifyCompatibleShape(getShape(), shape));
}

static bool hasPlainLayout(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return memref.isStrided();
  // A vector packs elements that are narrower than a byte.
  if (auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable() && (vector.getElementType().isIndex() ||
                                    vector.getElementTypeBitWidth() % 8 == 0);
  return !sparse_tensor::getSparseTensorEncoding(type);
}

llvm::Error execution::readScale(DictionaryAttr attributes,
                                 ElementType &element) {
  Decision<MaybeQuantization> quantization = parseQuantization(attributes);
  if (!quantization)
    return makeError(quantization.getRefusal().str());
  if (*quantization && element.kind != ElementType::Float) {
    element.scale = (*quantization)->scale;
    element.zeroPoint = (*quantization)->zeroPoint;
  }
  return llvm::Error::success();
}

static llvm::Error addPorts(StringRef role, TypeRange types,
                            ArrayAttr attributes, SmallVector<Port> &ports) {
  for (auto [position, type] : llvm::enumerate(types)) {
    std::optional<ElementType> element =
        ElementType::get(getElementTypeOrSelf(type));
    if (!element || !hasPlainLayout(type))
      return makeError(role, " ", position, " has type ", type,
                       ", and only integers, floats, and dense tensors, "
                       "memrefs and fixed vectors of them can be passed, a "
                       "vector only of whole bytes");
    if (llvm::Error error = readScale(
            attributes ? cast<DictionaryAttr>(attributes[position]) : nullptr,
            *element))
      return makeError("on ", role, " ", position, ", ",
                       toString(std::move(error)));
    ports.push_back({type, *element});
  }
  return llvm::Error::success();
}

llvm::Expected<Signature> Signature::get(func::FuncOp function) {
  if (function.isDeclaration())
    return makeError("it is a declaration");
  Signature signature;
  if (llvm::Error error =
          addPorts("argument", function.getArgumentTypes(),
                   function.getArgAttrsAttr(), signature.arguments))
    return error;
  if (llvm::Error error =
          addPorts("result", function.getResultTypes(),
                   function.getResAttrsAttr(), signature.results))
    return error;
  return signature;
}
