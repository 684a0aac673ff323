//===- Semantics.cpp - What each op does with its elements ----------------===//
//
// No interface says whether an op is sensitive to range, so this goes by name.
//
//===----------------------------------------------------------------------===//

#include "Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::retype;

using Cases = llvm::StringSwitch<Semantics>;
using S = Semantics;

static constexpr S make(S::Kind kind, Effect effect) {
  return {
      .kind = kind, .first = effect, .rest = effect, .picks = kind == S::Order};
}

static constexpr S with(bool S::*flag, S semantics) {
  semantics.*flag = true;
  return semantics;
}

static constexpr S needingDigits(S semantics) {
  return with(&S::needsDigits, semantics);
}

static constexpr S kMove = make(S::Move, Effect::Carry);
static constexpr S kMaximum = make(S::Order, Effect::Maximum);
static constexpr S kMinimum = make(S::Order, Effect::Minimum);
static constexpr S kArithmetic = make(S::Arithmetic, Effect::Mix);
static constexpr S kUnsignedOrder = with(&S::picks, kArithmetic);
static constexpr S kAdd = with(&S::adds, make(S::Arithmetic, Effect::Carry));
static constexpr S kSub = {.kind = S::Arithmetic,
                           .first = Effect::Carry,
                           .rest = Effect::Negate,
                           .adds = true};
static constexpr S kNegate = make(S::Arithmetic, Effect::Negate);
static constexpr S kMul =
    with(&S::scales, make(S::Arithmetic, Effect::Product));
static constexpr S kDiv = {
    .kind = S::Arithmetic, .rest = Effect::Divisor, .scales = true};
static constexpr S kSum = make(S::Sum, Effect::Sum);
static constexpr S kSensitive = make(S::Sensitive, Effect::Mix);
static constexpr S kBounded = make(S::Sensitive, Effect::Bound);
static constexpr S kSquareAndAdd = with(&S::adds, kSensitive);
static constexpr S kPower = with(&S::magnifies, kSensitive);
static constexpr S kExponential = with(&S::magnifies, kBounded);
static constexpr S kLogarithm =
    with(&S::magnifies, make(S::Sensitive, Effect::Logarithm));
static constexpr S kReciprocal = make(S::Sensitive, Effect::Reciprocal);
static constexpr S kWidthBound = make(S::WidthBound, Effect::Mix);
static constexpr S kCast = make(S::Cast, Effect::Carry);
static constexpr S kOpaque = make(S::Opaque, Effect::Sum);

static S describeArith(StringRef name) {
  return Cases(name)
      .Case("select", kMove)
      .Cases({"maximumf", "maxnumf", "maxsi"}, kMaximum)
      .Cases({"minimumf", "minnumf", "minsi"}, kMinimum)
      .Cases({"addf", "addi"}, kAdd)
      .Cases({"subf", "subi"}, kSub)
      .Case("negf", kNegate)
      .Cases({"mulf", "muli"}, kMul)
      .Cases({"divf", "divsi", "ceildivsi", "floordivsi"}, kDiv)
      .Case("remsi", make(S::Arithmetic, Effect::Remainder))
      .Case("remf", {.kind = S::Sensitive,
                     .first = Effect::Remainder,
                     .rest = Effect::Reciprocal,
                     .magnifies = true})
      .Case("remui", make(S::WidthBound, Effect::Remainder))
      // Sign extension keeps the unsigned order too.
      .Cases({"maxui", "minui"}, kUnsignedOrder)
      .Cases({"cmpf", "cmpi", "andi", "ori", "xori"}, kArithmetic)
      .Cases({"shli", "shrsi", "shrui", "divui", "ceildivui", "addui_extended",
              "mulsi_extended", "mului_extended"},
             kWidthBound)
      .Cases({"extf", "truncf", "extsi", "extui", "trunci", "sitofp", "uitofp",
              "fptosi", "fptoui", "index_cast", "index_castui"},
             kCast)
      .Default(kOpaque);
}

static S describeMath(StringRef name) {
  return Cases(name)
      .Cases(
          {"absf", "absi", "copysign", "clampf", "isnan", "isinf", "isfinite"},
          kArithmetic)
      .Cases({"ceil", "floor", "round", "roundeven", "trunc"},
             needingDigits(kArithmetic))
      .Case("fma", {.kind = S::Arithmetic, .adds = true, .scales = true})
      .Cases({"ctlz", "cttz", "ctpop"}, make(S::WidthBound, Effect::Bound))
      .Cases({"exp", "exp2", "expm1", "erfc"}, kExponential)
      .Cases({"tanh", "erf", "atan", "atan2"}, kBounded)
      .Cases({"sin", "cos", "sincos"}, needingDigits(kBounded))
      .Case("tan", needingDigits(kSensitive))
      .Cases({"log", "log2", "log10", "log1p", "atanh"}, kLogarithm)
      .Case("rsqrt", kReciprocal)
      .Cases({"sqrt", "cbrt"}, kSensitive)
      .Default(kPower);
}

static S describeTosa(StringRef name) {
  return Cases(name)
      .Cases({"reshape", "transpose", "concat", "slice", "tile", "reverse",
              "pad", "gather", "scatter", "identity", "select", "cond_if",
              "while_loop"},
             kMove)
      .Case("maximum", kMaximum)
      .Case("minimum", kMinimum)
      .Cases({"reduce_max", "reduce_min", "clamp", "max_pool2d"},
             make(S::Order, Effect::Carry))
      .Case("add", kAdd)
      .Case("sub", kSub)
      .Case("mul", kMul)
      .Case("intdiv", kDiv)
      .Cases({"ceil", "floor"}, needingDigits(kArithmetic))
      .Cases({"abs", "negate", "equal", "greater", "greater_equal", "argmax",
              "resize", "bitwise_and", "bitwise_or", "bitwise_xor",
              "bitwise_not"},
             kArithmetic)
      .Cases({"conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d",
              "avg_pool2d"},
             make(S::Convolution, Effect::Sum))
      .Case("matmul", make(S::Matmul, Effect::Sum))
      .Cases({"reduce_sum", "reduce_product"}, kSum)
      .Case("exp", kExponential)
      .Cases({"sigmoid", "tanh", "erf"}, kBounded)
      .Cases({"sin", "cos"}, needingDigits(kBounded))
      .Case("log", kLogarithm)
      .Cases({"rsqrt", "reciprocal"}, kReciprocal)
      .Case("pow", kPower)
      .Cases({"fft2d", "rfft2d"}, kSensitive)
      .Case("cast", kCast)
      .Default(kOpaque);
}

static S describeVector(StringRef name) {
  return Cases(name)
      .Cases({"bitcast", "print", "mask", "yield"}, kOpaque)
      .Cases(
          {"contract", "outerproduct", "reduction", "multi_reduction", "scan"},
          kSum)
      .Case("fma", describeMath("fma"))
      .Default(kMove);
}

static S describe(OperationName name) {
  StringRef dialect = name.getDialectNamespace(), op = name.stripDialect();
  if (!name.isRegistered())
    return kOpaque;
  if (dialect == "arith")
    return describeArith(op);
  if (dialect == "math")
    return describeMath(op);
  if (dialect == "tensor")
    return op == "bitcast" ? kOpaque : kMove;
  if (dialect == "bufferization")
    return op == "materialize_in_destination" ? kMove : kOpaque;
  if (dialect == "scf")
    return op == "forall" || op == "parallel" ? kMove : kOpaque;
  if (dialect == "linalg")
    return Cases(op)
        .Cases({"pack", "unpack"}, kMove)
        .Case("softmax", kExponential)
        .Default(kSensitive);
  S semantics = dialect == "tosa"     ? describeTosa(op)
                : dialect == "vector" ? describeVector(op)
                                      : kOpaque;
  semantics.isChoosy = true;
  return semantics;
}

static S describeGeneric() {
  S semantics = make(S::Move, Effect::Sum);
  semantics.isChoosy = semantics.isGeneric = true;
  return semantics;
}

Operation *retype::getOrderingComparison(Operation *op) {
  auto select = dyn_cast<arith::SelectOp>(op);
  Operation *compare = select ? select.getCondition().getDefiningOp() : nullptr;
  if (!isa_and_present<arith::CmpFOp, arith::CmpIOp>(compare) ||
      !compare->hasOneUse() || compare->getBlock() != op->getBlock() ||
      !std::is_permutation(compare->operand_begin(), compare->operand_end(),
                           op->operand_begin() + 1))
    return nullptr;
  return compare;
}

static S describeSelect(Operation *select, Operation *compare) {
  bool isSwapped = select->getOperand(1) != compare->getOperand(0);
  StringRef predicate =
      isa<arith::CmpFOp>(compare)
          ? stringifyEnum(cast<arith::CmpFOp>(compare).getPredicate())
          : stringifyEnum(cast<arith::CmpIOp>(compare).getPredicate());
  if (isa<arith::CmpIOp>(compare) && !predicate.starts_with("s"))
    return predicate.starts_with("u") ? kUnsignedOrder : kArithmetic;
  return Cases(predicate.drop_front())
      .Cases({"gt", "ge"}, isSwapped ? kMinimum : kMaximum)
      .Cases({"lt", "le"}, isSwapped ? kMaximum : kMinimum)
      .Default(kArithmetic);
}

/// What `value` is an element of, maybe extended by an earlier retyping.
static Value getOrigin(Value value) {
  auto extension = value.getDefiningOp<arith::ExtFOp>();
  return lookThroughBody(extension ? extension.getIn() : value);
}

Semantics SemanticsTable::get(Operation *op) {
  OperationName name = op->getName();
  auto [entry, isNew] = byName.try_emplace(name.getAsOpaquePointer());
  if (isNew)
    entry->second = llvm::is_contained(retyping.genericOps, name.getStringRef())
                        ? describeGeneric()
                        : describe(name);
  S semantics = entry->second;
  if (semantics.kind == S::Move && !semantics.isGeneric)
    if (Operation *compare = getOrderingComparison(op))
      return describeSelect(op, compare);
  // A float's square leaves the range long before the float does.
  if (semantics.scales && semantics.rest != Effect::Divisor &&
      getOrigin(op->getOperand(0)) == getOrigin(op->getOperand(1)) &&
      isa<FloatType>(getElementTypeOrSelf(op->getResult(0))))
    return semantics.adds ? kSquareAndAdd : kSensitive;
  return semantics;
}

bool retype::isPureCopy(linalg::LinalgOp op) {
  Block *body = op.getBlock();
  return op.getNumDpsInputs() == 1 && op.getNumDpsInits() == 1 &&
         llvm::hasSingleElement(*body) &&
         body->front().getOperand(0) == body->getArgument(0) &&
         op.getMatchingIndexingMap(op.getDpsInitOperand(0)).isPermutation();
}

bool retype::isContraction(linalg::LinalgOp op) {
  Block *body = op.getBlock();
  return op.getNumDpsInputs() == 2 && op.getNumDpsInits() == 1 &&
         body->getNumArguments() == 3 &&
         llvm::all_of(
             body->without_terminator(),
             [](Operation &inner) {
               return isa<arith::MulFOp, arith::AddFOp, arith::ExtFOp,
                          arith::MulIOp, arith::AddIOp, arith::ExtSIOp>(inner);
             }) &&
         linalg::detail::isContractionBody(
             *body,
             [](Operation *product, Operation *sum) {
               return isa<arith::MulFOp, arith::MulIOp>(product) &&
                      isa<arith::AddFOp, arith::AddIOp>(sum);
             }) &&
         op.getNumReductionLoops() > 0;
}

bool retype::castsUnsigned(linalg::LinalgOp op) {
  if (auto elementwise = dyn_cast<linalg::ElementwiseOp>(*op))
    return stringifyEnum(elementwise.getKind()).ends_with("_unsigned");
  auto cast = op->getAttrOfType<linalg::TypeFnAttr>("cast");
  return op->getName().getStringRef().ends_with("_unsigned") ||
         (cast && cast.getValue() == linalg::TypeFn::cast_unsigned);
}

Value retype::lookThroughBody(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument)
    return value;
  auto op = dyn_cast<linalg::LinalgOp>(argument.getOwner()->getParentOp());
  return op ? op->getOperand(argument.getArgNumber()) : value;
}
