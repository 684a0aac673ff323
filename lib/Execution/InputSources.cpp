//===- InputSources.cpp - Reading the inputs that the user gave -----------===//

#include "Inputs.h"

#include "scalpel/Execution/Errors.h"
#include "scalpel/Execution/Npy.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

InputSpec InputSpec::parse(StringRef text, unsigned defaultPosition) {
  InputSpec spec;
  text = text.trim();
  if (text.starts_with("@") && text.contains(':')) {
    auto [name, rest] = text.drop_front().split(':');
    spec.function = name.trim();
    text = rest;
  }
  auto [position, source] = text.split('=');
  position = position.trim();
  position.consume_front("%");
  position.consume_front("arg");
  if (!text.contains('=') || position.getAsInteger(10, spec.position)) {
    spec.position = defaultPosition;
    source = text;
  }
  spec.source = source.trim();
  return spec;
}

bool execution::isInputFor(const InputSpec &spec, func::FuncOp function) {
  return (spec.function.empty() || spec.function == function.getName()) &&
         spec.position < function.getNumArguments();
}

/// Blank samples for `port`, among which data of shape `all` is split along its
/// first dimension.
static llvm::Expected<Source> makeBlanks(ArrayRef<int64_t> all,
                                         const ElementType &type,
                                         const Port &port,
                                         const RunOptions &options) {
  SmallVector<int64_t> shape(all);
  int64_t count = 1;
  if (!port.accepts(all)) {
    int64_t batch = port.getShape().empty() ? 0 : port.getShape().front();
    count = 0;
    if (!all.empty() && port.accepts(all.drop_front())) {
      count = all.front();
      shape.erase(shape.begin());
    } else if (!all.empty() && batch > 0 && all.front() % batch == 0) {
      count = all.front() / batch;
      shape.front() = batch;
    }
    if (count == 0 || llvm::is_contained(all, 0) || !port.accepts(shape))
      return makeError("its shape ", formatShape(all), " is neither ",
                       formatShape(port.getShape()), " nor a stack of that");
  }
  if (llvm::Error error = checkRoom(count * countRoom(type, shape), options))
    return error;
  return Source{std::vector<Array>(count, Array(type, shape))};
}

static llvm::Expected<Source> readFile(StringRef path, const Port &port,
                                       const RunOptions &options) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return makeError(file.getError().message());
  llvm::Expected<Array> data = parseNpy((*file)->getBuffer());
  if (!data)
    return data.takeError();

  const ElementType &held = data->getType(), &wanted = port.element;
  bool bothIntegers =
      held.kind != ElementType::Float && wanted.kind != ElementType::Float;
  bool isSame = held == wanted || (bothIntegers && held.bits == wanted.bits);
  // A narrow real type takes what it would be converted from.
  if (!isSame &&
      !(held == ElementType() && wanted.isReal() && wanted.bits < 32))
    return makeError("it holds ", held.str(), ", not ", wanted.str(),
                     "; convert it with astype() before saving it");
  llvm::Expected<Source> source =
      makeBlanks(data->getShape(), isSame ? wanted : held, port, options);
  if (!source)
    return source;
  ArrayRef<char> rest = data->getBytes();
  for (Array &sample : source->given) {
    MutableArrayRef<char> bytes = sample.getBytes();
    llvm::copy(rest.take_front(bytes.size()), bytes.begin());
    rest = rest.drop_front(bytes.size());
  }
  return source;
}

/// Stores a number that the user wrote. A whole number must not change, though
/// a signless integer may be written as unsigned.
static llvm::Error store(Array &array, size_t position, Number value) {
  const ElementType &type = array.getType();
  Number modulus = std::ldexp(Number(1), type.bits);
  bool wraps = !type.isReal() && type.kind == ElementType::Signed &&
               value >= modulus / 2 && value < modulus;
  Number stored = wraps ? value - modulus : value;
  array.set(position, stored);
  if (type.isReal() || array.get(position) == stored)
    return llvm::Error::success();
  return makeError("it does not fit ", type.str());
}

static llvm::Expected<Source> fill(Number value, const Port &port) {
  if (!port.hasStaticShape())
    return makeError("the argument also needs a shape, such as 4x16");
  Array array(port.element, port.getShape());
  for (size_t position = 0; position < array.size(); ++position)
    if (llvm::Error error = store(array, position, value))
      return error;
  return Source{{std::move(array)}};
}

static std::optional<Number> getExactNumber(Attribute attribute) {
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValueAsDouble();
  auto whole = dyn_cast<IntegerAttr>(attribute);
  if (!whole || whole.getValue().getBitWidth() > 64)
    return std::nullopt;
  if (whole.getType().isUnsignedInteger() || whole.getType().isInteger(1))
    return whole.getValue().getZExtValue();
  return whole.getValue().getSExtValue();
}

static llvm::Expected<Source> readAttribute(Attribute attribute,
                                            const Port &port,
                                            const RunOptions &options) {
  if (std::optional<Number> number = getExactNumber(attribute))
    return fill(*number, port);
  auto elements = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
  if (!elements || !ElementType::get(elements.getElementType()))
    return makeError("it is neither a number nor dense<...> of numbers");
  ElementType type = port.element;
  // Integers for a quantized argument are its stored values.
  if (elements.getElementType().isIntOrIndex())
    type.scale = 0;
  llvm::Expected<Source> source =
      makeBlanks(elements.getType().getShape(), port.element, port, options);
  if (!source)
    return source;
  auto next = elements.value_begin<Attribute>();
  for (Array &sample : source->given) {
    Array stored(type, sample.getShape());
    for (size_t position = 0; position < stored.size(); ++position)
      if (llvm::Error error = store(stored, position, *getExactNumber(*next++)))
        return error;
    llvm::copy(stored.getBytes(), sample.getBytes().begin());
  }
  return source;
}

static llvm::Expected<Source> parseDense(StringRef text, const Port &port,
                                         const RunOptions &options) {
  MLIRContext *context = port.type.getContext();
  std::string typed = text.str(), reason;
  if (!text.contains(':')) {
    if (!port.hasStaticShape())
      return makeError("it needs a type, as in dense<1.0> : tensor<4xf32>");
    Type element = port.element.scale != 0 && text.contains('.')
                       ? Float64Type::get(context)
                       : getElementTypeOrSelf(port.type);
    typed += concatText(" : ", RankedTensorType::get(port.getShape(), element));
  }
  ScopedDiagnosticHandler handler(
      context, [&](Diagnostic &diagnostic) { reason = diagnostic.str(); });
  if (Attribute attribute = parseAttribute(typed, context))
    return readAttribute(attribute, port, options);
  return makeError(reason);
}

static std::optional<Number> parseNumber(StringRef text) {
  text = text.trim();
  if (text == "true" || text == "false")
    return text == "true";
  Number number;
  if (text.empty() || !llvm::to_float(text, number))
    return std::nullopt;
  return number;
}

/// Parses `4x16`, `4x16xf32` or `tensor<4x16xf32>`.
static std::optional<SmallVector<int64_t>> parseShape(StringRef text,
                                                      const Port &port) {
  if (text.consume_front("tensor<") || text.consume_front("memref<"))
    text.consume_back(">");
  text.consume_back(concatText("x", getElementTypeOrSelf(port.type)));
  SmallVector<int64_t> shape;
  for (StringRef size : llvm::split(text, 'x'))
    if (size.getAsInteger(10, shape.emplace_back()) || shape.back() < 0)
      return std::nullopt;
  return shape;
}

static llvm::Expected<Source> parseSource(StringRef text, const Port &port,
                                          const RunOptions &options) {
  if (text.ends_with_insensitive(".npy") || text.ends_with_insensitive(".npz"))
    return readFile(text, port, options);
  if (text.starts_with("dense<"))
    return parseDense(text, port, options);

  Source source{{}, SmallVector<int64_t>(port.getShape())};
  StringRef rest = text;
  if (size_t start = text.find("uniform("); start != StringRef::npos) {
    auto [first, second] = text.substr(start).split('(').second.split(',');
    bool closed = second.consume_back(")");
    std::optional<Number> low = parseNumber(first), high = parseNumber(second);
    if (!closed || !low || !high || !(*low < *high) || std::isinf(*high - *low))
      return makeError("expected uniform(low, high), with low below high");
    if (!port.element.isReal()) {
      low = std::ceil(*low);
      high = std::ceil(*high);
      if (*low == *high)
        return makeError("that range holds no whole number");
    }
    source.interval = {*low, *high};
    rest = text.take_front(start).trim();
  }
  if (rest.empty() || rest == "random") {
    if (!port.hasStaticShape())
      return makeError("the argument also needs a shape, such as 4x16");
    return source;
  }
  bool isScalar = !port.isUnranked() && port.getShape().empty();
  if (auto shape = parseShape(rest, port); shape && !isScalar) {
    if (!port.accepts(*shape))
      return makeError(
          "shape ", formatShape(*shape), " is not ",
          formatShape(port.getShape()),
          shape->size() == 1 ? "; to fill the argument, write dense<...>" : "");
    source.shape = *shape;
    return source;
  }
  if (std::optional<Number> number = parseNumber(text))
    return fill(*number, port);
  return makeError("expected a .npy file, a shape such as 4x16, a number, "
                   "dense<...>, uniform(low, high) or random");
}

llvm::Expected<Source> execution::findSource(func::FuncOp function,
                                             unsigned position,
                                             const Port &port,
                                             const RunOptions &options) {
  const InputSpec *chosen = nullptr;
  for (const InputSpec &spec : options.inputs)
    if (spec.position == position && isInputFor(spec, function) &&
        (!chosen || chosen->function.empty()))
      chosen = &spec;
  if (chosen) {
    llvm::Expected<Source> source =
        chosen->value ? readAttribute(chosen->value, port, options)
                      : parseSource(chosen->source, port, options);
    if (source)
      return source;
    return makeError("cannot use '",
                     chosen->value ? concatText(chosen->value) : chosen->source,
                     "' for argument ", position, " (", port.type,
                     "): ", llvm::toString(source.takeError()));
  }
  if (port.hasStaticShape() && !port.type.isIndex())
    return Source{{}, SmallVector<int64_t>(port.getShape())};

  SmallVector<int64_t> example(port.getShape());
  llvm::replace(example, ShapedType::kDynamic, int64_t(4));
  // Without a name, the input would go to the other functions too.
  auto isOther = [&](func::FuncOp other) {
    return other != function && other.isPublic();
  };
  Block *module = function->getBlock();
  bool needsName =
      module && llvm::any_of(module->getOps<func::FuncOp>(), isOther);
  std::string hint =
      concatText(needsName ? concatText("@", function.getName(), ":") : "",
                 position, "=", example.empty() ? "4" : formatShape(example));
  return makeError("argument ", position, " (", port.type, ") needs ",
                   port.type.isIndex() ? "a value" : "a shape",
                   ": give it as inputs = [\"", hint,
                   "\"], or as --input=", hint, " to scalpel-opt");
}
