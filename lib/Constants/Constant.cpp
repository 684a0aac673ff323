//===- Constant.cpp - A value known at compile time -----------------------===//

#include "scalpel/Constants/Constant.h"

#include "DataWindow.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::scalpel;
using constants::DataWindow;

/// Data with more elements than this is abbreviated in messages.
static constexpr int64_t kMaxPrintedElements = 16;

/// The bytes that an element takes, or 0 if `type` is not a number.
static size_t getByteWidth(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getByteWidth(complex.getElementType());
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth / 8;
  return type.isIntOrFloat() ? llvm::divideCeil(type.getIntOrFloatBitWidth(), 8)
                             : 0;
}

namespace {
/// The bytes of each element of dense or resource data, or of a window in it.
class ElementBytes {
public:
  ElementBytes(Attribute data, const DataWindow *window) : window(window) {
    Type element = cast<ElementsAttr>(data).getElementType();
    width = getByteWidth(element);
    if (auto dense = dyn_cast<DenseElementsAttr>(data)) {
      raw = dense.getRawData();
      isPacked = element.isInteger(1);
    } else {
      raw = cast<DenseResourceElementsAttr>(data).getData();
    }
  }

  ArrayRef<char> operator[](int64_t position) const {
    static constexpr char kBits[] = {0, 1};
    if (window)
      position = window->locate(position);
    if (isPacked)
      return kBits[(raw[position / 8] >> (position % 8)) & 1];
    return raw.slice(position * width, width);
  }

private:
  const DataWindow *window;
  ArrayRef<char> raw;
  size_t width;
  bool isPacked = false;
};
} // namespace

/// The inverse of `ElementBytes`.
static DenseElementsAttr getFromBytes(ShapedType type, ArrayRef<char> bytes) {
  if (type.getElementType().isInteger(1))
    return DenseElementsAttr::get(
        type, SmallVector<bool>(bytes.begin(), bytes.end()));
  return DenseElementsAttr::getFromRawBuffer(type, bytes);
}

ShapedType scalpel::getConstantType(ShapedType type, ArrayRef<int64_t> shape) {
  if (isa<VectorType, RankedTensorType>(type))
    return type.getShape() == shape ? type : type.clone(shape);
  return RankedTensorType::get(shape, type.getElementType());
}

Decision<Constant> Constant::get(Attribute attr, Type type,
                                 Operation *literal) {
  if (!isa<IntegerAttr, FloatAttr, ElementsAttr, ArrayAttr, StringAttr>(attr))
    return Refusal("the trail ends at ", attr, ", which is not data");
  // As in `llvm.mlir.constant(1 : index) : i32`, the value's type decides.
  if (auto integer = dyn_cast<IntegerAttr>(attr);
      integer && type.isSignlessInteger() && integer.getType() != type &&
      integer.getType().isSignlessIntOrIndex() && !isa<BoolAttr>(attr))
    attr = IntegerAttr::get(
        type, integer.getValue().sextOrTrunc(type.getIntOrFloatBitWidth()));
  Constant opaque(Kind::Opaque, attr, type, literal);
  auto elements = dyn_cast<ElementsAttr>(attr);
  if (!elements) {
    bool isNumber = isa<ArrayAttr>(attr)
                        ? isa<ComplexType>(type)
                        : cast<TypedAttr>(attr).getType() == type &&
                              type.isIntOrIndexOrFloat();
    return isNumber ? Constant(Kind::Splat, attr, type, literal) : opaque;
  }

  ShapedType stored = elements.getShapedType();
  size_t width = getByteWidth(stored.getElementType());
  auto resource = dyn_cast<DenseResourceElementsAttr>(attr);
  // Elided resources are one attribute that stands for different values.
  if (resource && !resource.getRawHandle().getBlob())
    return Refusal("the resource '", resource.getRawHandle().getKey(),
                   "' has no data");

  auto shaped = dyn_cast<ShapedType>(type);
  if (!isa<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(attr) ||
      !shaped || width == 0 || !stored.hasStaticShape() ||
      shaped.getElementType() != stored.getElementType() ||
      failed(verifyCompatibleShape(shaped, stored)))
    return opaque;
  if (resource && resource.getData().size() != width * stored.getNumElements())
    return Refusal("the resource '", resource.getRawHandle().getKey(),
                   "' holds ", resource.getData().size(), " bytes, but ",
                   stored, " takes ", width * stored.getNumElements());

  type = getConstantType(shaped, stored.getShape());
  return Constant(isa<SplatElementsAttr>(attr) ? Kind::Splat : Kind::Array,
                  attr, type, literal);
}

int64_t Constant::getCopySize() const {
  if (window)
    return findSplat() ? 1 : getNumElements();
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(data))
    if (isOpaque() || resource.getType() == type)
      return 0;
  auto elements = dyn_cast<ElementsAttr>(data);
  return elements && !elements.isSplat() ? elements.getNumElements() : 1;
}

Constant Constant::reshape(Type newType) const {
  Constant reshaped = *this;
  if (newType != type) {
    reshaped.type = newType;
    reshaped.literal = nullptr;
  }
  return reshaped;
}

Constant Constant::compact() const {
  auto shaped = cast<ShapedType>(type);
  if (Constant splat = findSplat())
    return splat;
  if (!window->copy) {
    ElementBytes source(data, window.get());
    SmallVector<char> bytes;
    for (int64_t position : llvm::seq(getNumElements()))
      llvm::append_range(bytes, source[position]);
    window->copy = getFromBytes(shaped, bytes);
  }
  return Constant(Kind::Array, window->copy, type);
}

Constant Constant::slice(ShapedType newType, ArrayRef<int64_t> offsets,
                         ArrayRef<int64_t> strides,
                         constants::WindowPool &pool) const {
  auto from = cast<ShapedType>(type);
  ArrayRef<int64_t> sizes = newType.getShape();
  if (llvm::is_contained(sizes, 0))
    return *get(getFromBytes(newType, {}), newType);
  DataWindow whole = {0, {{getNumElements(), 1}}};
  std::optional<DataWindow> inner =
      (window ? *window : whole)
          .slice(from.getShape(), offsets, sizes, strides);
  if (!inner) {
    Constant copy = compact();
    return copy.isSplat() ? copy.reshape(newType)
                          : copy.slice(newType, offsets, strides, pool);
  }
  Constant part(Kind::Array, data, newType);
  part.window = pool.add(std::move(*inner));
  return part;
}

Constant Constant::findSplat() const {
  if (!window)
    return isSplat() ? *this : Constant();
  if (!window->isUniform) {
    ElementBytes bytes(data, window.get());
    window->isUniform =
        llvm::all_of(llvm::seq(getNumElements()),
                     [&](int64_t at) { return bytes[at] == bytes[0]; });
  }
  return *window->isUniform ? getSplat(getElement(0), type) : Constant();
}

Attribute Constant::getElement(int64_t position) const {
  auto elements = dyn_cast<ElementsAttr>(data);
  if (!elements)
    return data;
  if (isSplat())
    return cast<DenseElementsAttr>(data).getSplatValue<Attribute>();
  if (auto values = elements.tryGetValues<Attribute>())
    return *std::next(values->begin(),
                      window ? window->locate(position) : position);
  if (isOpaque())
    return {};
  return getFromBytes(RankedTensorType::get({}, elements.getElementType()),
                      ElementBytes(data, window.get())[position])
      .getSplatValue<Attribute>();
}

Decision<Attribute> Constant::getElementAt(ArrayRef<int64_t> index) const {
  auto elements = dyn_cast<ElementsAttr>(data);
  auto shaped = isOpaque() && elements ? elements.getShapedType()
                                       : dyn_cast<ShapedType>(type);
  ArrayRef<int64_t> shape = shaped ? shaped.getShape() : ArrayRef<int64_t>();
  if (index.size() != shape.size())
    return Refusal("the index has rank ", index.size(), ", but ", type,
                   " has rank ", shape.size());
  int64_t position = 0;
  for (const auto &[dim, at, size] : llvm::enumerate(index, shape)) {
    if (at < 0 || (ShapedType::isStatic(size) && at >= size))
      return Refusal("index ", at, " is out of range for dimension ", dim,
                     " of ", type);
    if (!isSplat())
      position = position * size + at;
  }
  if (Attribute element = getElement(position))
    return element;
  return Refusal("the elements of ", *this, " cannot be read");
}

Attribute Constant::getAttribute() const {
  auto shaped = dyn_cast<ShapedType>(type);
  if (isOpaque())
    return data;
  if (!shaped)
    return getElement(0);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(data);
      resource && !window)
    return DenseResourceElementsAttr::get(shaped, resource.getRawHandle());
  return shaped.hasStaticShape() ? getDense() : Attribute();
}

DenseElementsAttr Constant::getDense() const {
  auto shaped = cast<ShapedType>(type);
  if (window)
    return compact().getDense();
  if (auto dense = dyn_cast<DenseElementsAttr>(data))
    return isSplat() ? dense.resizeSplat(shaped) : dense.reshape(shaped);
  if (isSplat())
    return DenseElementsAttr::get(shaped, data);
  return getFromBytes(shaped, cast<DenseResourceElementsAttr>(data).getData());
}

bool Constant::operator==(const Constant &other) const {
  if (type != other.type)
    return false;
  if (data == other.data && (window && other.window ? *window == *other.window
                                                    : window == other.window))
    return true;
  if (isOpaque() || other.isOpaque())
    return false;
  if (isSplat())
    return other.isSplat() ? getElement(0) == other.getElement(0)
                           : other == *this;
  int64_t count = getNumElements();
  if (count != 0 && other.isSplat() && getElement(0) != other.getElement(0))
    return false;
  const Constant &stored = other.isSplat() ? *this : other;
  ElementBytes ours(data, window.get()),
      theirs(stored.data, stored.window.get());
  return llvm::all_of(llvm::seq(count), [&](int64_t position) {
    return ours[position] == theirs[other.isSplat() ? 0 : position];
  });
}

llvm::hash_code Constant::hash() const {
  if (!data || isOpaque())
    return llvm::hash_combine(type, data);
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && llvm::is_contained(shaped.getShape(), 0))
    return llvm::hash_combine(type);
  Attribute first = getElement(0);
  return llvm::hash_combine(
      type, first, isSplat() ? first : getElement(getNumElements() - 1));
}

void Constant::print(raw_ostream &os) const {
  if (isa<ElementsAttr>(data) && getCopySize() > kMaxPrintedElements) {
    os << "a " << type;
    if (Attribute first = getElement(0))
      os << " that starts with " << first;
  } else if (Attribute attr = getAttribute()) {
    os << attr;
  } else {
    os << "a " << type << " filled with " << getElement(0);
  }
}
