//===- WeightsCheck.cpp - Bulk conversion against APFloat -----------------===//

#include "Retype/Elements.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

#include <random>

using namespace mlir;
using namespace mlir::scalpel::retype;

static llvm::cl::opt<unsigned>
    count("count", llvm::cl::init(20000),
          llvm::cl::desc("Random numbers of each type"));
static llvm::cl::opt<unsigned> seed("seed", llvm::cl::init(1));

static APFloat convert(APFloat number, FloatType type) {
  bool isInexact;
  number.convert(type.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                 &isInexact);
  return number;
}

/// Every number of a 16-bit type. For a wider one, random bits, and the numbers
/// at and around the ties of `to`, from its subnormals to its overflow.
static std::vector<APFloat> makeNumbers(FloatType from, FloatType to) {
  std::vector<APFloat> numbers;
  auto add = [&](uint64_t bits) {
    numbers.emplace_back(from.getFloatSemantics(),
                         APInt(64, bits).trunc(from.getWidth()));
  };
  if (from.getWidth() == 16) {
    for (uint64_t bits = 0; bits < 1 << 16; ++bits)
      add(bits);
    return numbers;
  }
  std::mt19937_64 random(seed);
  const llvm::fltSemantics &semantics = to.getFloatSemantics();
  std::vector<APFloat> neighbours = {APFloat::getZero(semantics),
                                     APFloat::getSmallest(semantics),
                                     APFloat::getSmallestNormalized(semantics),
                                     APFloat::getLargest(semantics),
                                     APFloat::getInf(semantics),
                                     APFloat::getSNaN(semantics)};
  for (unsigned i = 0; i < count; ++i) {
    add(random());
    neighbours.emplace_back(semantics,
                            APInt(64, random()).trunc(to.getWidth()));
  }
  for (const APFloat &neighbour : neighbours) {
    APFloat below = neighbour;
    below.next(/*nextDown=*/true);
    APFloat exact = convert(neighbour, from);
    APFloat half =
        scalbn(exact - convert(below, from), -1, APFloat::rmTowardZero);
    for (const APFloat &tie : {exact, exact - half, exact + half})
      for (int step : {-1, 0, 1})
        add(tie.bitcastToAPInt().getZExtValue() + step);
  }
  return numbers;
}

static bool check(FloatType from, FloatType to) {
  std::vector<APFloat> numbers = makeNumbers(from, to);
  auto dense = DenseElementsAttr::get(
      RankedTensorType::get({int64_t(numbers.size())}, from), numbers);
  auto converted = cast<DenseElementsAttr>(convertConstant(dense, {to}));
  for (auto [number, actual] :
       llvm::zip_equal(numbers, converted.getValues<APFloat>())) {
    APFloat expected = convert(number, to);
    if (actual.bitwiseIsEqual(expected))
      continue;
    auto toHex = [](const APFloat &value) {
      return llvm::utohexstr(value.bitcastToAPInt().getZExtValue());
    };
    llvm::errs() << from << " " << toHex(number) << " became " << to << " "
                 << toHex(actual) << ", not " << toHex(expected) << "\n";
    return false;
  }
  return true;
}

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context;
  Builder builder(&context);
  FloatType types[] = {builder.getF16Type(), builder.getBF16Type(),
                       builder.getF32Type(), builder.getF64Type()};
  bool agrees = true;
  for (FloatType from : types)
    for (FloatType to : types)
      if (from != to)
        agrees &= check(from, to);
  return agrees ? 0 : 1;
}
