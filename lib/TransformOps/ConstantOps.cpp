//===- ConstantOps.cpp - Constant ops -------------------------------------===//

#include "BareErrors.h"
#include "Graveyard.h"
#include "Handles.h"
#include "OpGroups.h"
#include "PayloadWatch.h"
#include "SiteRewrite.h"

#include "scalpel/Constants/ConstantAnalysis.h"
#include "scalpel/Constants/Propagate.h"
#include "scalpel/Support/Prefetcher.h"
#include "scalpel/Support/ScriptOps.h"
#include "scalpel/Support/Sites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::scalpel;

#define GET_OP_CLASSES
#include "scalpel/TransformOps/ConstantOps.h.inc"
#define GET_OP_CLASSES
#include "scalpel/TransformOps/ConstantOps.cpp.inc"

namespace {
/// Keeps the analysis from one query to the next, since a matcher asks once for
/// each op that it visits.
class AnalysisCache : public transform::TransformState::Extension {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AnalysisCache)
  explicit AnalysisCache(transform::TransformState &state) : Extension(state) {}

  static ConstantAnalysis &get(transform::TransformState &state,
                               Operation *root, bool closedWorld) {
    auto &cache = getOrAddExtension<AnalysisCache>(state);
    uint64_t version = getPayloadVersion(state);
    std::pair subject(root, version);
    if (std::exchange(cache.subject, subject) != subject)
      for (std::optional<ConstantAnalysis> &analysis : cache.analyses)
        analysis.reset();
    std::optional<ConstantAnalysis> &analysis = cache.analyses[closedWorld];
    if (!analysis) {
      ConstantAnalysis::Options options{closedWorld};
      options.getCallIndex = [&state, root]() -> CallIndex & {
        return getCallIndex(state, root);
      };
      analysis.emplace(root, options);
    }
    return *analysis;
  }

private:
  /// The root that was analysed, and the version of the payload.
  std::pair<Operation *, uint64_t> subject;
  /// For an open world and for a closed one.
  std::optional<ConstantAnalysis> analyses[2];
};
} // namespace

static Decision<Attribute> getParameter(Constant constant, ArrayAttr index) {
  if (index)
    return constant.getElementAt(llvm::map_to_vector(
        index, [](Attribute at) { return cast<IntegerAttr>(at).getInt(); }));
  if (Attribute whole = constant.getAttribute())
    return whole;
  return Refusal("the value is ", constant,
                 ", whose shape is not static; read an element with 'index'");
}

DiagnosedSilenceableFailure
GetConstantValueOp::apply(transform::TransformRewriter &,
                          transform::TransformResults &results,
                          transform::TransformState &state) {
  auto fail = [&](const Twine &message, ArrayRef<Report::Miss> notes) {
    results.setParams(getOperation()->getOpResult(0), {});
    DiagnosedSilenceableFailure failure = emitSilenceableError(message);
    for (const Report::Miss &note : notes)
      failure.attachNote(note.location) << note.reason.str();
    return failure;
  };
  SmallVector<Attribute> parameters;
  Prefetcher ahead;
  for (Value value : getLiveValues(state, getValues())) {
    ahead.reachValue(value);
    Operation *root = getRootOf(state, value.getParentBlock()->getParentOp());
    ConstantAnalysis &analysis =
        AnalysisCache::get(state, root, getClosedWorld());
    Constant constant = analysis.lookup(value);
    if (!constant)
      return fail("the value has no single constant", analysis.explain(value));
    Decision<Attribute> parameter = getParameter(constant, getIndexAttr());
    if (!parameter)
      return fail(parameter.getRefusal().str(),
                  Report::Miss{value.getLoc(), Refusal("the value is here")});
    parameters.push_back(*parameter);
  }
  results.setParams(getOperation()->getOpResult(0), parameters);
  return DiagnosedSilenceableFailure::success();
}

void GetConstantValueOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getValuesMutable(), effects);
  transform::producesHandle(getOperation()->getOpResults(), effects);
  transform::onlyReadsPayload(effects);
}

/// A script's sequences are functions too.
static bool isPayloadFunction(Operation *op) {
  return isa<FunctionOpInterface>(op) && !isScriptOp(op);
}

/// Whether a `transform.foreach` may have yet to visit `argument`. It copied
/// its values at the start, and does not hear of one that is erased.
static bool isInRunningLoop(transform::TransformState &state,
                            BlockArgument argument) {
  SmallVector<Value> handles;
  if (failed(state.getHandlesForPayloadValue(argument, handles,
                                             /*includeOutOfScope=*/true)))
    return false;
  return llvm::any_of(getRunningOps(state), [&](Operation *op) {
    return isa_and_present<transform::ForeachOp>(op) &&
           llvm::any_of(op->getOperands(), [&](Value handle) {
             return llvm::is_contained(handles, handle);
           });
  });
}

DiagnosedSilenceableFailure
PropagateCallConstantsOp::apply(transform::TransformRewriter &,
                                transform::TransformResults &results,
                                transform::TransformState &state) {
  llvm::MapVector<Operation *, SmallVector<FunctionOpInterface>> functionsOf;
  OpList sites =
      collectSites(getLiveOps(state, getTargets()), isPayloadFunction);
  Prefetcher ahead;
  while (Operation *op = sites.takeFirst()) {
    ahead.reach(op);
    Operation *root = getRootOf(state, op);
    if (!root->isProperAncestor(op)) {
      setResultOps(results, *this, {});
      DiagnosedSilenceableFailure failure = emitSilenceableError(
          "needs the whole module, but the script runs on a part of it");
      failure.attachNote(op->getLoc())
          << "the callers of this function are outside the payload root";
      return failure;
    }
    functionsOf[root].push_back(cast<FunctionOpInterface>(op));
  }

  // The rewriter keeps an index up to date only if there is one at the start.
  if (!functionsOf.empty())
    getCallIndex(state, functionsOf.front().first);
  return applySiteRewrite(
      *this, getRequireChange(), results, state,
      [&](HandleKeepingRewriter &rewriter, ArrayRef<Operation *>,
          Report &report) {
        auto moveHandles = [&](BlockArgument argument, Value replacement) {
          rewriter.notifyArgumentErased(argument, replacement);
        };
        auto mustStay = [&](BlockArgument argument) {
          return isInRunningLoop(state, argument);
        };
        BareErrors bare(state);
        SmallVector<Operation *> changed;
        for (auto &[root, functions] : functionsOf)
          changed.append(propagateCallConstants(
              rewriter, root, functions,
              {getClosedWorld(), getSpecialize(), getMaxClones(), moveHandles,
               &getCallIndex(state, root), mustStay},
              report));
        return changed;
      });
}

namespace {
struct ConstantOps : transform::TransformDialectExtension<ConstantOps> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConstantOps)
  using Base::Base;

  void init() {
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "scalpel/TransformOps/ConstantOps.cpp.inc"
        >();
  }
};
} // namespace

void scalpel::registerConstantOps(DialectRegistry &registry) {
  registry.addExtensions<ConstantOps>();
}
