//===- Calibrate.cpp - Recording the ranges of float tensors --------------===//
//
// The copy that is run gets a global table of [min, max] for each function, and
// a call after each tensor that widens its row. Runs report the globals that
// they wrote, which brings the tables back.
//
//===----------------------------------------------------------------------===//

#include "scalpel/Precision/Calibrate.h"

#include "scalpel/Execution/ReservedNames.h"
#include "scalpel/Retype/Quantization.h"
#include "scalpel/Support/Ancestors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "llvm/ADT/MapVector.h"

#include <cmath>

using namespace mlir;
using namespace mlir::scalpel;
using execution::kObserverPrefix;
using execution::kRangesPrefix;

/// The values that get a range, in an order that a copy of `function` shares.
/// What constants and fills hold can be read from the IR, and a mask speaks for
/// the op inside it. A quantized body keeps the ranges that gave its scales.
static SmallVector<Value> collectObserved(func::FuncOp function) {
  SmallVector<Value> values;
  Type quantized = getQuantizedType(function);
  auto add = [&](ValueRange range) {
    llvm::copy_if(range, std::back_inserter(values), [&](Value value) {
      auto type = dyn_cast<RankedTensorType>(value.getType());
      return type && isa<FloatType>(type.getElementType()) &&
             type.getElementType() != quantized &&
             ElementType::get(type.getElementType());
    });
  };
  if (!function.isDeclaration())
    add(function.getArguments());
  function.getBody().walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !isa<tensor::EmptyOp, linalg::FillOp>(op) &&
        !isa<vector::MaskingOpInterface>(op->getParentOp()))
      add(op->getResults());
  });
  return values;
}

/// Widens `bounds` to take in `element`.
static scf::ValueVector createWidening(OpBuilder &builder, Location location,
                                       Value element, ValueRange bounds) {
  ImplicitLocOpBuilder b(location, builder);
  // Memory that was never written holds ones, unlike any computed NaN. A tensor
  // that is put together tile by tile has such parts until its last tile.
  Type bits = b.getIntegerType(element.getType().getIntOrFloatBitWidth());
  Value unwritten = arith::CmpIOp::create(
      b, arith::CmpIPredicate::eq, arith::BitcastOp::create(b, bits, element),
      arith::ConstantIntOp::create(b, bits, -1));
  if (!element.getType().isF64())
    element = arith::ExtFOp::create(b, b.getF64Type(), element);
  Value low = arith::MinimumFOp::create(b, bounds[0], element);
  Value high = arith::MaximumFOp::create(b, bounds[1], element);
  return {arith::SelectOp::create(b, unwritten, bounds[0], low),
          arith::SelectOp::create(b, unwritten, bounds[1], high)};
}

/// Creates a function of a tensor, a table and a row, which widens that row to
/// take in the tensor.
static func::FuncOp createObserver(ImplicitLocOpBuilder b, StringRef name,
                                   RankedTensorType type, Type tableType) {
  auto observer = func::FuncOp::create(
      b, name, b.getFunctionType({type, tableType, b.getIndexType()}, {}));
  observer.setPrivate();
  b.setInsertionPointToStart(observer.addEntryBlock());
  Value source = observer.getArgument(0), table = observer.getArgument(1),
        row = observer.getArgument(2);
  Value zero = arith::ConstantIndexOp::create(b, 0);
  Value one = arith::ConstantIndexOp::create(b, 1);
  SmallVector<Value> sizes, bounds;
  for (int64_t dim = 0; dim < type.getRank(); ++dim)
    sizes.push_back(tensor::DimOp::create(b, source, dim));
  for (Value column : {zero, one})
    bounds.push_back(memref::LoadOp::create(b, table, ValueRange{row, column}));
  scf::LoopNest loops = scf::buildLoopNest(
      b, b.getLoc(), SmallVector<Value>(sizes.size(), zero), sizes,
      SmallVector<Value>(sizes.size(), one), bounds,
      [&](OpBuilder &body, Location location, ValueRange index,
          ValueRange soFar) {
        Value element =
            tensor::ExtractOp::create(body, location, source, index);
        return createWidening(body, location, element, soFar);
      });
  memref::StoreOp::create(b, loops.results[0], table, ValueRange{row, zero});
  memref::StoreOp::create(b, loops.results[1], table, ValueRange{row, one});
  func::ReturnOp::create(b);
  return observer;
}

/// Creates a table of empty ranges.
static memref::GlobalOp createTable(ImplicitLocOpBuilder &b, StringRef name,
                                    int64_t rows) {
  SmallVector<double> empty;
  for (int64_t row = 0; row < rows; ++row)
    llvm::append_values(empty, INFINITY, -INFINITY);
  return memref::GlobalOp::create(
      b, name, b.getStringAttr("private"),
      MemRefType::get({rows, 2}, b.getF64Type()),
      DenseElementsAttr::get(RankedTensorType::get({rows, 2}, b.getF64Type()),
                             ArrayRef(empty)),
      /*constant=*/false, /*alignment=*/nullptr);
}

static llvm::Error instrument(ModuleOp module) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect, scf::SCFDialect,
                    tensor::TensorDialect>();
  auto top =
      ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  auto tableType = MemRefType::get({ShapedType::kDynamic, 2}, top.getF64Type());
  DenseMap<Type, func::FuncOp> observers;
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    SmallVector<Value> values = collectObserved(function);
    if (values.empty())
      continue;
    // Reading all arguments at the start would keep them all alive at once.
    SmallVector<Operation *> firstUsers = findFirstUsers(function.front());
    memref::GlobalOp global = createTable(
        top, concatText(kRangesPrefix, function.getName()), values.size());
    auto b = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(),
                                                &function.front());
    auto table = memref::CastOp::create(
        b, tableType,
        memref::GetGlobalOp::create(b, global.getType(), global.getSymName()));
    for (auto [row, value] : llvm::enumerate(values)) {
      func::FuncOp &observer = observers[value.getType()];
      if (!observer)
        observer =
            createObserver(top, concatText(kObserverPrefix, observers.size()),
                           cast<RankedTensorType>(value.getType()), tableType);
      if (auto argument = dyn_cast<BlockArgument>(value))
        b.setInsertionPoint(firstUsers[argument.getArgNumber()]);
      else
        b.setInsertionPointAfterValue(value);
      func::CallOp::create(
          b, observer,
          ValueRange{value, table, arith::ConstantIndexOp::create(b, row)});
    }
  }
  return llvm::Error::success();
}

static RecordedRange unite(RecordedRange first, RecordedRange second) {
  if (std::isnan(second.min))
    return second;
  return {std::min(first.min, second.min), std::max(first.max, second.max)};
}

/// The range in `row` of the tables, which is that of `value`, if it has one.
static std::optional<RecordedRange> readRange(ArrayRef<const Array *> tables,
                                              size_t row, Value value,
                                              Report &report) {
  // Any range is true of it, and retyping needs one.
  if (llvm::is_contained(cast<ShapedType>(value.getType()).getShape(), 0))
    return RecordedRange{0, 0};
  RecordedRange range = {INFINITY, -INFINITY};
  for (const Array *table : tables)
    range = unite(
        range, {double(table->get(2 * row)), double(table->get(2 * row + 1))});
  if (range.min > range.max) {
    report.missed(value.getLoc(),
                  Refusal("no sample put an element in this tensor"));
    return std::nullopt;
  }
  if (!std::isfinite(range.min) || !std::isfinite(range.max))
    report.analysis(value.getLoc(), "this tensor held ",
                    std::isnan(range.min) ? "a NaN" : "an infinity");
  return range;
}

static void recordRanges(RewriterBase &rewriter, func::FuncOp function,
                         ArrayRef<const Array *> tables, Report &report) {
  SmallVector<Value> values = collectObserved(function);
  llvm::MapVector<Operation *, SmallVector<std::pair<Value, RecordedRange>, 1>>
      byOwner;
  size_t recorded = 0;
  for (auto [row, value] : llvm::enumerate(values))
    if (std::optional<RecordedRange> range =
            readRange(tables, row, value, report)) {
      Operation *owner =
          isa<OpResult>(value) ? value.getDefiningOp() : function;
      byOwner[owner].emplace_back(value, *range);
      ++recorded;
    }
  for (auto &entry : byOwner)
    rewriter.modifyOpInPlace(entry.first,
                             [&] { setRecordedRanges(entry.second); });
  if (values.empty())
    report.missed(function.getLoc(),
                  Refusal(getQuantizedType(function)
                              ? "it is quantized already"
                              : "it computes no float tensor"));
  else
    report.passed(function.getLoc(), "recorded ", recorded, " ranges in @",
                  function.getName());
}

PrecisionResult scalpel::calibrateRanges(RewriterBase &rewriter,
                                         Operation *root,
                                         ArrayRef<func::FuncOp> functions,
                                         const Experiment &experiment,
                                         Report &report) {
  SmallVector<Run, 0> runs = experiment.run(root, instrument);
  if (std::optional<Fault> fault = findFault(runs))
    return {{}, fault};

  // A callee has a table from each function that reaches it.
  llvm::MapVector<Operation *, SmallVector<const Array *, 1>> tables;
  for (func::FuncOp function : functions)
    tables.try_emplace(function);
  SymbolTableCollection symbols;
  for (auto [target, run] : llvm::zip_equal(functions, runs)) {
    Operation *module = target->getParentOp();
    for (const Output &output : run.samples.back()) {
      StringRef name = StringRef(output.name).split(kRangesPrefix).second;
      if (name == run.function)
        tables[target].push_back(&output.data);
      else if (module && !name.empty())
        tables[symbols.getSymbolTable(module).lookup(name)].push_back(
            &output.data);
    }
  }
  PrecisionResult result;
  for (auto &[function, reported] : tables) {
    recordRanges(rewriter, cast<func::FuncOp>(function), reported, report);
    result.ops.push_back(function);
  }
  return result;
}
