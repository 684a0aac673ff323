//===- Elements.cpp - Reading and converting constants --------------------===//

#include "Elements.h"

#include "NumberFormats.h"
#include "scalpel/Support/Decision.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static int64_t getByteWidth(Type element) {
  int64_t width = 0;
  withFormat(element, [&](auto format) {
    width = sizeof(typename decltype(format)::Storage);
  });
  return width;
}

/// The type of `attr`, if it is of a kind that holds numbers.
static Type getNumbersType(Attribute attr) {
  return llvm::TypeSwitch<Attribute, Type>(attr)
      .Case<DenseIntOrFPElementsAttr, FloatAttr, IntegerAttr,
            DenseResourceElementsAttr>([](auto kind) { return kind.getType(); })
      .Default(Type());
}

std::optional<Elements> Elements::get(Attribute attr) {
  Type type = attr ? getNumbersType(attr) : Type();
  if (!type)
    return std::nullopt;
  auto ranked = dyn_cast<RankedTensorType>(type);
  Elements elements(attr, type,
                    ranked ? ranked.getElementType()
                           : getElementTypeOrSelf(type));
  if (!hasFormat(elements.element))
    return std::nullopt;
  if (auto real = dyn_cast<FloatAttr>(attr)) {
    elements.scalar = real.getValue().bitcastToAPInt().getZExtValue();
    return elements;
  }
  if (auto integer = dyn_cast<IntegerAttr>(attr)) {
    elements.scalar = integer.getValue().getZExtValue();
    return elements;
  }
  auto resource = dyn_cast<DenseResourceElementsAttr>(attr);
  if (!resource)
    elements.bytes = cast<DenseIntOrFPElementsAttr>(attr).getRawData();
  else if (AsmResourceBlob *blob = resource.getRawHandle().getBlob())
    elements.bytes = blob->getData();
  else
    return std::nullopt;
  elements.numStored = elements.bytes.size() / getByteWidth(elements.element);
  // Nothing verifies that a blob is as long as its type says.
  if (resource && (!resource.getType().hasStaticShape() ||
                   elements.numStored != resource.getType().getNumElements()))
    return std::nullopt;
  return elements;
}

const char *Elements::getData() const {
  return scalar ? reinterpret_cast<const char *>(&*scalar) : bytes.data();
}

Extremes Elements::getExtremes() const {
  Extremes result;
  withFormat(element, [&](auto format) {
    Extremes seen;
    const char *data = getData();
    for (int64_t i = 0, count = numStored; i < count; ++i) {
      double value = format.decode(load(format, data, i));
      double magnitude = std::abs(value);
      if (LLVM_LIKELY(magnitude < Extremes::kInfinity)) {
        seen.min = std::min(seen.min, value);
        seen.max = std::max(seen.max, value);
        if (LLVM_UNLIKELY(magnitude < seen.smallest) && magnitude > 0)
          seen.smallest = magnitude;
      } else {
        seen.hasNegativeInfinity |= value < 0;
        seen.hasPositiveInfinity |= value > 0;
      }
    }
    result = seen;
  });
  return result;
}

bool Elements::anyOf(function_ref<bool(double)> test) const {
  bool found = false;
  withFormat(element, [&](auto format) {
    for (int64_t i = 0; i < numStored && !found; ++i)
      found = test(format.decode(load(format, getData(), i)));
  });
  return found;
}

SmallVector<double> Elements::getNumbers() const {
  SmallVector<double> numbers;
  anyOf([&](double number) {
    numbers.push_back(number);
    return false;
  });
  return numbers;
}

/// Calls `visit(index, channel)` for each of `size` elements.
template <typename Visit>
static void forEachInChannel(int64_t size, int64_t stride, int64_t count,
                             Visit visit) {
  for (int64_t start = 0, channel = 0; start < size; start += stride) {
    for (int64_t i = start; i < start + stride; ++i)
      visit(i, channel);
    channel = channel + 1 == count ? 0 : channel + 1;
  }
}

SmallVector<double, 1> Elements::getChannelMagnitudes(int64_t stride,
                                                      int64_t count) const {
  SmallVector<double, 1> magnitudes(count, 0);
  const char *data = getData();
  withFloatFormat(element, [&](auto format) {
    forEachInChannel(numStored, stride, count, [&](int64_t i, int64_t c) {
      double value = format.decode(load(format, data, i));
      if (std::isfinite(value))
        magnitudes[c] = std::max(magnitudes[c], std::abs(value));
    });
  });
  return magnitudes;
}

void Elements::write(const Form &form, int64_t count, char *out) const {
  const char *data = getData();
  if (isa<IntegerType>(element))
    return withIntegerFormat(element, [&](auto from) {
      withIntegerFormat(form.element, [&](auto to) {
        for (int64_t i = 0; i < count; ++i)
          store(to, out, i, load(from, data, i));
      });
    });
  if (!form.grid)
    return withFloatFormat(element, [&](auto from) {
      withFloatFormat(form.element, [&](auto to) {
        for (int64_t i = 0; i < count; ++i)
          store(to, out, i, to.encode(from.decode(load(from, data, i))));
      });
    });

  const Grid &grid = *form.grid;
  std::pair<double, double> limits = getIntegerLimits(form.element);
  bool inDouble = quantizesInDouble(element, form.element);
  auto quantize = [&](double value, double scale) {
    double steps = inDouble ? value / scale : float(value) / float(scale);
    return std::clamp((std::isnan(steps) ? 0 : std::nearbyint(steps)) +
                          grid.zeroPoint,
                      limits.first, limits.second);
  };
  int64_t step = isSplat() ? 0 : 1;
  int64_t stride = grid.isPerChannel() ? form.channelStride : count;
  withFloatFormat(element, [&](auto from) {
    withIntegerFormat(form.element, [&](auto to) {
      forEachInChannel(
          count, stride, grid.scales.size(), [&](int64_t i, int64_t channel) {
            double value = from.decode(load(from, data, i * step));
            store(to, out, i, to.encode(quantize(value, grid.scales[channel])));
          });
    });
  });
}

/// A resource that holds `blob`, named after `old`. An equal one is reused, so
/// that weights which were shared stay shared across applications.
static Attribute getResource(DenseResourceElementsAttr old, ShapedType type,
                             AsmResourceBlob blob) {
  DenseResourceElementsHandle handle = old.getRawHandle();
  DialectResourceBlobManager &manager =
      handle.getManagerInterface(old.getContext()).getBlobManager();
  std::string base = concatText(handle.getKey(), "_", type.getElementType());
  std::string name = base;
  for (int suffix = 1; auto *entry = manager.lookup(name); ++suffix) {
    if (entry->getBlob() && entry->getBlob()->getData() == blob.getData())
      return DenseResourceElementsAttr::get(type, {entry, handle.getDialect()});
    name = concatText(base, "_", suffix);
  }
  return DenseResourceElementsAttr::get(type, name, std::move(blob));
}

Attribute Elements::convert(const Form &form, Type newType) const {
  if (scalar) {
    uint64_t converted = 0;
    write(form, 1, reinterpret_cast<char *>(&converted));
    APInt bits(form.element.getIntOrFloatBitWidth(), converted);
    if (auto real = dyn_cast<FloatType>(form.element))
      return FloatAttr::get(real, APFloat(real.getFloatSemantics(), bits));
    return IntegerAttr::get(form.element, bits);
  }

  auto shaped = cast<ShapedType>(newType);
  int64_t count = form.grid && form.grid->isPerChannel()
                      ? shaped.getNumElements()
                      : numStored;
  int64_t width = getByteWidth(form.element);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr)) {
    AsmResourceBlob blob = HeapAsmResourceBlob::allocate(count * width, width);
    write(form, count, blob.getMutableData().data());
    return getResource(resource, shaped, std::move(blob));
  }
  SmallVector<char, 256> buffer;
  buffer.resize_for_overwrite(count * width);
  write(form, count, buffer.data());
  return DenseElementsAttr::getFromRawBuffer(shaped, buffer);
}

bool retype::isElided(Attribute attr) {
  auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(attr);
  return resource && !resource.getRawHandle().getBlob() &&
         resource.getRawHandle().getKey().starts_with("__elided__");
}

Attribute retype::convertConstant(Attribute attr, const Form &form) {
  if (std::optional<Elements> elements = Elements::get(attr))
    return elements->convert(form,
                             withElement(elements->getType(), form.element));
  auto elided = cast<DenseResourceElementsAttr>(attr);
  return DenseResourceElementsAttr::get(elided.getType().clone(form.element),
                                        elided.getRawHandle());
}
