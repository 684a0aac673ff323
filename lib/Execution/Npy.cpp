//===- Npy.cpp - Reading NumPy's .npy files -------------------------------===//
//
// A file is a magic string, a version, the length of the header, a header such
// as {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }, and the data.
//
//===----------------------------------------------------------------------===//

#include "scalpel/Execution/Npy.h"

#include "StridedCopy.h"
#include "scalpel/Execution/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

#include <algorithm>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

namespace {
struct Header {
  std::optional<StringRef> descr;
  std::optional<bool> fortranOrder;
  std::optional<SmallVector<int64_t>> shape;
};

/// Parses the few Python literals that a header holds.
class HeaderParser {
public:
  explicit HeaderParser(StringRef text) : rest(text) {}

  llvm::Expected<Header> parse() {
    Header header;
    if (!eat("{"))
      return expected("'{'");
    while (!eat("}")) {
      std::optional<StringRef> key = parseString();
      if (!key || !eat(":"))
        return expected("a key");
      if (llvm::Error error = parseValue(*key, header))
        return error;
      if (!eat(",") && !rest.starts_with("}"))
        return expected("',' or '}'");
    }
    if (!rest.trim().empty())
      return expected("its end");
    if (!header.descr || !header.fortranOrder || !header.shape)
      return makeError("its header lacks 'descr', 'fortran_order' or 'shape'");
    return header;
  }

private:
  bool eat(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  llvm::Error expected(StringRef what) {
    std::string found;
    llvm::raw_string_ostream os(found);
    llvm::printEscapedString(rest.take_front(16).rtrim(), os);
    return makeError("its header is malformed: expected ", what, " at \"",
                     found, "\"");
  }

  std::optional<StringRef> parseString() {
    char quote = eat("'") ? '\'' : eat("\"") ? '"' : '\0';
    StringRef text =
        rest.take_while([&](char c) { return llvm::isPrint(c) && c != quote; });
    if (!quote || rest.substr(text.size(), 1) != StringRef(&quote, 1))
      return std::nullopt;
    rest = rest.drop_front(text.size() + 1);
    return text;
  }

  std::optional<SmallVector<int64_t>> parseShape() {
    SmallVector<int64_t> shape;
    if (!eat("("))
      return std::nullopt;
    while (!eat(")")) {
      if (rest.consumeInteger(10, shape.emplace_back()) || shape.back() < 0)
        return std::nullopt;
      // Python 2 marks long integers.
      eat("L");
      if (!eat(",") && !rest.starts_with(")"))
        return std::nullopt;
    }
    return shape;
  }

  llvm::Error parseValue(StringRef key, Header &header) {
    if (key == "descr") {
      if (eat("["))
        return makeError("it holds records, not plain numbers");
      header.descr = parseString();
      return header.descr ? llvm::Error::success() : expected("a dtype");
    }
    if (key == "shape") {
      header.shape = parseShape();
      return header.shape ? llvm::Error::success() : expected("a shape");
    }
    if (key != "fortran_order")
      return makeError("its header has the unknown key '", key, "'");
    header.fortranOrder = eat("True");
    return *header.fortranOrder || eat("False") ? llvm::Error::success()
                                                : expected("True or False");
  }

  StringRef rest;
};
} // namespace

/// The type that a dtype without its byte order, such as `f4`, stands for.
static std::optional<ElementType> parseElementType(StringRef code) {
  if (code == "b1")
    return ElementType::getInteger(1, /*isSigned=*/false);
  if (code == "f2")
    return ElementType::getFloat(APFloat::IEEEhalf());
  if (code == "f4")
    return ElementType::getFloat(APFloat::IEEEsingle());
  if (code == "f8")
    return ElementType::getFloat(APFloat::IEEEdouble());
  if (code.size() == 2 && StringRef("iu").contains(code[0]) &&
      StringRef("1248").contains(code[1]))
    return ElementType::getInteger(8 * (code[1] - '0'), code[0] == 'i');
  return std::nullopt;
}

/// Takes everything up to the data off `contents`, and returns the header.
static llvm::Expected<StringRef> takeHeader(StringRef &contents) {
  if (contents.starts_with("PK"))
    return makeError("it is a .npz archive; save one array with numpy.save");
  if (!contents.consume_front("\x93NUMPY"))
    return makeError("it does not start as a .npy file does");
  if (contents.size() < 6)
    return makeError("it is truncated within its header");
  unsigned major = contents.bytes_begin()[0], minor = contents.bytes_begin()[1];
  if (major < 1 || major > 3 || minor != 0)
    return makeError("it has the unknown format version ", major, ".", minor);
  const char *field = contents.data() + 2;
  size_t length = major == 1 ? llvm::support::endian::read16le(field)
                             : llvm::support::endian::read32le(field);
  contents = contents.drop_front(major == 1 ? 4 : 6);
  if (contents.size() < length)
    return makeError("it is truncated within its header");
  StringRef header = contents.take_front(length);
  contents = contents.drop_front(length);
  return header;
}

llvm::Expected<Array> scalpel::parseNpy(StringRef contents) {
  llvm::Expected<StringRef> text = takeHeader(contents);
  if (!text)
    return text.takeError();
  llvm::Expected<Header> header = HeaderParser(*text).parse();
  if (!header)
    return header.takeError();

  StringRef descr = *header->descr;
  std::optional<ElementType> type = parseElementType(descr.substr(1));
  if (!type || !StringRef("<>|=").contains(descr[0]))
    return makeError("its dtype '", descr,
                     "' is no boolean, integer or float of up to 64 bits");
  ArrayRef<int64_t> shape = *header->shape;
  std::optional<int64_t> bytes = countBytes(*type, shape);
  if (!bytes)
    return makeError("its shape ", formatShape(shape), " is too large");
  if (size_t(*bytes) != contents.size())
    return makeError(size_t(*bytes) > contents.size() ? "it is truncated: "
                                                      : "it is too long: ",
                     "shape ", formatShape(shape), " takes ", *bytes,
                     " bytes of ", type->str(), ", and it has ",
                     contents.size());

  SmallVector<int64_t> strides(shape.size());
  int64_t stride = *bytes != 0;
  for (size_t step = 0; step < shape.size(); ++step) {
    size_t dim = *header->fortranOrder ? step : shape.size() - 1 - step;
    strides[dim] = stride;
    stride *= shape[dim];
  }
  Array array = gather(*type, shape, contents.data(), strides);
  if (descr[0] == '>') {
    MutableArrayRef<char> data = array.getBytes();
    for (; !data.empty(); data = data.drop_front(type->getBytes()))
      std::reverse(data.begin(), data.begin() + type->getBytes());
  }
  return array;
}
