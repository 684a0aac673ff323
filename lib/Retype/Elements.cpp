//===- Elements.cpp - Reading and converting the data of constants --------===//

#include "Elements.h"

#include "NumberFormats.h"
#include "scalpel/Support/Decision.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

static int64_t getByteWidth(Type element) {
  return element.getIntOrFloatBitWidth() / 8;
}

Elements::Elements(TypedAttr attr, Type element, ArrayRef<char> bytes)
    : attr(attr), element(element), bytes(bytes),
      numStored(bytes.size() / getByteWidth(element)) {}

Elements::Elements(TypedAttr attr, Type element, uint64_t scalar)
    : attr(attr), element(element), scalar(scalar) {}

std::optional<Elements> Elements::get(Attribute attr) {
  auto typed = dyn_cast_if_present<TypedAttr>(attr);
  Type element = typed ? getElement(typed.getType()) : Type();
  if (!element || !hasFormat(element))
    return std::nullopt;
  if (auto real = dyn_cast<FloatAttr>(attr))
    return Elements(typed, element,
                    real.getValue().bitcastToAPInt().getZExtValue());
  if (auto integer = dyn_cast<IntegerAttr>(attr))
    return Elements(typed, element, integer.getValue().getZExtValue());
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attr))
    return Elements(typed, element, dense.getRawData());
  auto resource = dyn_cast<DenseResourceElementsAttr>(attr);
  AsmResourceBlob *blob =
      resource ? resource.getRawHandle().getBlob() : nullptr;
  if (!blob || !resource.getType().hasStaticShape())
    return std::nullopt;
  // Nothing verifies that a blob is as long as its type says.
  Elements elements(typed, element, blob->getData());
  if (elements.numStored != resource.getType().getNumElements())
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
  if (element.isInteger())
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
static TypedAttr getResource(DenseResourceElementsAttr old, ShapedType type,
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

TypedAttr Elements::convert(const Form &form) const {
  auto oldType = dyn_cast<ShapedType>(attr.getType());
  if (!oldType) {
    uint64_t converted = 0;
    write(form, 1, reinterpret_cast<char *>(&converted));
    APInt bits(form.element.getIntOrFloatBitWidth(), converted);
    if (auto real = dyn_cast<FloatType>(form.element))
      return FloatAttr::get(real, APFloat(real.getFloatSemantics(), bits));
    return IntegerAttr::get(form.element, bits);
  }

  ShapedType type = oldType.clone(form.element);
  int64_t count = form.grid && form.grid->isPerChannel() ? type.getNumElements()
                                                         : numStored;
  int64_t width = getByteWidth(form.element);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr)) {
    AsmResourceBlob blob = HeapAsmResourceBlob::allocate(count * width, width);
    write(form, count, blob.getMutableData().data());
    return getResource(resource, type, std::move(blob));
  }
  SmallVector<char, 256> buffer;
  buffer.resize_for_overwrite(count * width);
  write(form, count, buffer.data());
  return DenseElementsAttr::getFromRawBuffer(type, buffer);
}

bool retype::isElided(Attribute attr) {
  auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(attr);
  return resource && !resource.getRawHandle().getBlob() &&
         resource.getRawHandle().getKey().starts_with("__elided__");
}

TypedAttr retype::convertConstant(Attribute attr, const Form &form) {
  if (std::optional<Elements> elements = Elements::get(attr))
    return elements->convert(form);
  auto elided = cast<DenseResourceElementsAttr>(attr);
  return DenseResourceElementsAttr::get(elided.getType().clone(form.element),
                                        elided.getRawHandle());
}
