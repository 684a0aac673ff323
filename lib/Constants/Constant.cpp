//===- Constant.cpp - A value known at compile time -----------------------===//

#include "scalpel/Constants/Constant.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::scalpel;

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

/// The position in the data of the element at `position` in `window`.
static int64_t locate(ArrayRef<int64_t> window, int64_t position) {
  int64_t found = window.consume_front();
  for (; !window.empty(); window = window.drop_front(2)) {
    found += position % window[0] * window[1];
    position /= window[0];
  }
  return found;
}

/// The step in the data along each dimension of `shape`, which has the elements
/// of `window`. A reshape can leave them unevenly spaced.
static std::optional<SmallVector<int64_t>> findSteps(ArrayRef<int64_t> window,
                                                     ArrayRef<int64_t> shape) {
  window = window.drop_front();
  SmallVector<int64_t> steps(shape.size());
  int64_t count = 1, step = 0;
  for (size_t dim = shape.size(); dim-- > 0;) {
    if (count == 1 && shape[dim] != 1) {
      count = window.consume_front();
      step = window.consume_front();
    }
    if (count % shape[dim] != 0)
      return std::nullopt;
    steps[dim] = step;
    count /= shape[dim];
    step *= shape[dim];
  }
  return steps;
}

namespace {
/// The bytes of each element of dense or resource data, or of a window in it.
class ElementBytes {
public:
  ElementBytes(Attribute data, DenseI64ArrayAttr window) : window(window) {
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
      position = locate(window, position);
    if (isPacked)
      return kBits[(raw[position / 8] >> (position % 8)) & 1];
    return raw.slice(position * width, width);
  }

private:
  DenseI64ArrayAttr window;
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
  if (auto splat = dyn_cast<SplatElementsAttr>(attr))
    return Constant(Kind::Splat, splat.getSplatValue<Attribute>(), type,
                    literal);
  return Constant(Kind::Array, attr, type, literal);
}

int64_t Constant::getCopySize() const {
  if (window)
    return getNumElements();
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
  ElementBytes source(data, window);
  SmallVector<char> bytes;
  for (int64_t position : llvm::seq(getNumElements()))
    llvm::append_range(bytes, source[position]);
  return *get(getFromBytes(shaped, bytes), type);
}

Constant Constant::slice(ArrayRef<int64_t> offsets, ArrayRef<int64_t> sizes,
                         ArrayRef<int64_t> strides) const {
  auto from = cast<ShapedType>(type);
  Constant part(Kind::Array, data,
                RankedTensorType::get(sizes, from.getElementType()));
  if (llvm::is_contained(sizes, 0))
    return part.compact();
  SmallVector<int64_t> whole = {0, getNumElements(), 1};
  ArrayRef<int64_t> outer = window ? window.asArrayRef() : whole;
  std::optional<SmallVector<int64_t>> steps = findSteps(outer, from.getShape());
  if (!steps) {
    Constant copy = compact();
    return copy.isSplat() ? copy.reshape(part.type)
                          : copy.slice(offsets, sizes, strides);
  }

  SmallVector<int64_t> inner = {outer.front()};
  for (size_t dim = sizes.size(); dim-- > 0;) {
    inner.front() += offsets[dim] * (*steps)[dim];
    if (sizes[dim] != 1)
      llvm::append_values(inner, sizes[dim], strides[dim] * (*steps)[dim]);
  }
  part.window = DenseI64ArrayAttr::get(type.getContext(), inner);
  return part;
}

Constant Constant::findSplat() const {
  if (!window)
    return isSplat() ? *this : Constant();
  ElementBytes bytes(data, window);
  auto isLikeFirst = [&](int64_t at) { return bytes[at] == bytes[0]; };
  return llvm::all_of(llvm::seq(getNumElements()), isLikeFirst)
             ? getSplat(getElement(0), type)
             : Constant();
}

Attribute Constant::getElement(int64_t position) const {
  auto elements = dyn_cast<ElementsAttr>(data);
  if (!elements)
    return data;
  if (auto values = elements.tryGetValues<Attribute>())
    return *std::next(values->begin(),
                      window ? locate(window, position) : position);
  if (isOpaque())
    return {};
  return getFromBytes(RankedTensorType::get({}, elements.getElementType()),
                      ElementBytes(data, window)[position])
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
  for (auto [dim, at, size] : llvm::enumerate(index, shape)) {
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
  if (isOpaque() || !shaped)
    return data;
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(data);
      resource && !window)
    return DenseResourceElementsAttr::get(shaped, resource.getRawHandle());
  return shaped.hasStaticShape() ? getDense() : Attribute();
}

DenseElementsAttr Constant::getDense() const {
  auto shaped = cast<ShapedType>(type);
  if (isSplat())
    return DenseElementsAttr::get(shaped, data);
  if (window)
    return compact().getDense();
  if (auto dense = dyn_cast<DenseElementsAttr>(data))
    return dense.reshape(shaped);
  return getFromBytes(shaped, cast<DenseResourceElementsAttr>(data).getData());
}

bool Constant::operator==(const Constant &other) const {
  if (type != other.type)
    return false;
  if (data == other.data && window == other.window)
    return true;
  if (isOpaque() || other.isOpaque() || (isSplat() && other.isSplat()))
    return false;
  if (isSplat())
    return other == *this;
  int64_t count = getNumElements();
  if (count != 0 && other.isSplat() && getElement(0) != other.data)
    return false;
  const Constant &stored = other.isSplat() ? *this : other;
  ElementBytes ours(data, window), theirs(stored.data, stored.window);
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
  return llvm::hash_combine(type, getElement(0),
                            getElement(isSplat() ? 0 : getNumElements() - 1));
}

void Constant::print(raw_ostream &os) const {
  if (isa<ElementsAttr>(data) && getCopySize() > kMaxPrintedElements) {
    os << "a " << type;
    if (Attribute first = getElement(0))
      os << " that starts with " << first;
  } else if (Attribute attr = getAttribute()) {
    os << attr;
  } else {
    os << "a " << type << " filled with " << data;
  }
}
