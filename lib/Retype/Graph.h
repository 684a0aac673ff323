//===- Graph.h - The values to retype, and how they flow --------*- C++ -*-===//
//
// Retyping builds this graph, decides on it which form each value takes, and
// only then changes the IR. A node is a group of operands and results that must
// have one form. An edge is a use; where its two ends differ, it is converted.
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_LIB_RETYPE_GRAPH_H
#define SCALPEL_LIB_RETYPE_GRAPH_H

#include "Elements.h"
#include "Form.h"
#include "scalpel/Retype/Retype.h"
#include "scalpel/Support/CallIndex.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <deque>
#include <memory_resource>

namespace mlir::scalpel::retype {

/// What a node needs of its element type.
enum class Role : uint8_t {
  /// A constant, an empty tensor, a cast, or a rearrangement of one. It is
  /// rebuilt in each form that its users want, so it is never converted.
  Recipe,
  /// Moves elements, and takes whichever form saves conversions.
  Move,
  /// Ordinary arithmetic: new, unless it stands between sensitive nodes.
  Arithmetic,
  /// A signature, a global or a contraction's input: new, if its values fit.
  Boundary,
  /// The sum of a contraction.
  Accumulator,
  /// Needs the range or the precision of the old type.
  Sensitive,
  /// Keeps the old type for a reason other than numerics.
  Pinned,
};

/// The ways in which a value may not fit the new type, as a set of bits.
using Misfits = uint8_t;
inline constexpr Misfits kHugeNegative = 1, kHugePositive = 2;
inline constexpr Misfits kHuge = kHugeNegative | kHugePositive;
/// May be nonzero and yet round to zero.
inline constexpr Misfits kTiny = 4;
/// The reciprocal of something tiny: huge until it normalizes some data.
inline constexpr Misfits kInverse = 8;
/// A bound or a factor that rounding may move onto a pole: 0.999 becomes 1.
inline constexpr Misfits kNearPole = 16;

/// What an op makes of an operand's size.
enum class Effect : uint8_t {
  Carry,
  Negate,
  /// Any other arithmetic, and a product with a constant.
  Mix,
  /// A product with data.
  Product,
  /// One of many terms.
  Sum,
  Maximum,
  Minimum,
  Remainder,
  Divisor,
  /// The divisor of a constant.
  Reciprocal,
  Logarithm,
  /// The result is of an ordinary size, whatever the operand.
  Bound,
};

struct Node;

struct Edge {
  /// Null if the edge only tells `to` of the sizes in `from`.
  OpOperand *use;
  Node *from;
  Node *to;
  Effect effect = Effect::Carry;
  /// The misfits that `to` has to hold, but that do not reach its results.
  Misfits absorbed = 0;
  /// The user reads the operand's shape, and none of its elements.
  bool isShapeOnly = false;
  /// The form in which the value arrives, and the one that the user needs.
  Form offered = {};
  Form wanted = {};
  Edge *nextIn = nullptr;
  Edge *nextOut = nullptr;

  bool carriesElements() const { return use && !isShapeOnly; }
};

/// The edges at one end of a node.
template <Edge *Edge::*Next>
struct EdgeList {
  struct Iterator
      : llvm::iterator_facade_base<Iterator, std::forward_iterator_tag, Edge> {
    explicit Iterator(Edge *edge) : edge(edge) {}
    Edge &operator*() const { return *edge; }
    bool operator==(const Iterator &other) const { return edge == other.edge; }
    Iterator &operator++() { return *this = Iterator(edge->*Next); }
    Edge *edge;
  };

  Iterator begin() const { return Iterator(first); }
  Iterator end() const { return Iterator(nullptr); }
  void add(Edge &edge) { edge.*Next = std::exchange(first, &edge); }

  Edge *first = nullptr;
};

struct Node {
  Role role;
  Operation *op;
  unsigned id;
  /// The linalg op whose body holds this node. A body computes in one type.
  Operation *body = nullptr;
  /// The first value that this node defines.
  Value value = {};
  /// The data that a constant, a rearrangement of it, or a global holds.
  Attribute constant = {};
  bool isShaped = false;
  bool isSignature = false;
  bool adds = false;
  bool scales = false;
  /// The output of a linalg op with a reduction loop.
  bool reduces = false;
  /// An op of `generic_ops`, which may do anything with its operands.
  bool isGeneric = false;
  /// A `tosa.clamp`, whose bounds are attributes.
  bool isClamp = false;
  /// A cast of integers that the new type may not hold.
  bool isWideCast = false;
  /// An angle, or a number that becomes a whole one: an error that is small
  /// beside the value still changes the result.
  bool needsDigits = false;

  /// The misfits among the node's operands, and among its results.
  Misfits held = 0;
  Misfits produced = 0;
  /// Whether misfits start here.
  bool isSeed = false;
  /// Whether lone constants make up its value, or a term of it.
  bool hasOffset = false;
  bool isOld = false;
  /// Whether its loop has decided its type, whatever its neighbours have.
  bool isSettled = false;
  Form form = {};

  EdgeList<&Edge::nextIn> ins = {};
  EdgeList<&Edge::nextOut> outs = {};
};

/// The data of a recipe or a global that can change.
inline std::optional<Elements> getData(const Node &node) {
  return node.role == Role::Recipe || node.role == Role::Boundary
             ? Elements::get(node.constant)
             : std::nullopt;
}

/// The nodes of a function's arguments and results; null for other types.
struct Signature {
  SmallVector<Node *, 2> arguments;
  SmallVector<Node *, 2> results;
};

/// A matmul or a convolution that is to run on integers.
struct Contraction {
  linalg::LinalgOp op;
  Edge *inputs[2];
  Edge *init;
};

/// The options, with the questions that are asked of them.
struct Retyping : RetypeOptions {
  explicit Retyping(const RetypeOptions &options)
      : RetypeOptions(options),
        isQuantizing(!from.isInteger() && to.isInteger()),
        growth(int(to.getIntOrFloatBitWidth()) -
               int(from.getIntOrFloatBitWidth())) {}

  bool quantizes() const { return isQuantizing; }
  bool widens() const { return !isQuantizing && growth > 0; }
  bool keepsWidth() const { return growth == 0; }

  /// Whether `type` is the old type, or a tensor or a vector of it.
  bool affects(Type type) const {
    if (auto ranked = dyn_cast<RankedTensorType>(type))
      return ranked.getElementType() == from;
    return type == from || (isa<UnrankedTensorType, VectorType>(type) &&
                            getElementTypeOrSelf(type) == from);
  }

  /// Whether a value inside `op` has a type that this affects.
  bool affectsInside(Operation *op) const;

private:
  bool isQuantizing;
  int growth;
};

struct Graph {
  Graph(const Retyping &retyping, bool explains)
      : retyping(retyping), explains(explains) {}

  /// Notes what was decided against, to report if the retyping goes ahead.
  template <typename... Parts>
  void miss(Operation *op, Parts... parts) {
    if (explains)
      misses.push_back({op->getLoc(), Refusal(parts...)});
  }

  Extremes getExtremes(Attribute attr, const Elements &elements) {
    if (elements.isSmall())
      return elements.getExtremes();
    auto [entry, isNew] = extremes.try_emplace(attr);
    if (isNew)
      entry->second = elements.getExtremes();
    return entry->second;
  }

  const Retyping &retyping;
  bool explains;
  /// Keeps nodes and edges close together, for the many passes over them.
  std::pmr::monotonic_buffer_resource arena;
  /// In program order, so a recipe comes after its ingredients.
  std::pmr::deque<Node> nodes{&arena};
  std::pmr::deque<Edge> edges{&arena};
  std::deque<Grid> grids;
  /// For values that are all zero.
  Grid unitGrid = {{1.0}};
  std::vector<std::pair<Value, Node *>> definitions;
  llvm::MapVector<Operation *, Signature> signatures;
  SmallVector<Node *> globals;
  /// The casts and reshapes from or to an unranked tensor.
  SmallVector<Node *> unrankedMoves;
  SmallVector<Contraction> contractions;
  /// The calls in bodies that change, each with its callee.
  SmallVector<std::pair<Operation *, Operation *>> calls;
  /// The ops that need more than new types: see `repairOp`.
  SmallVector<std::pair<Operation *, Node *>> repairs;

  SmallVector<Report::Miss, 0> misses;
  bool hasLoops = false;

private:
  DenseMap<Attribute, Extremes> extremes;
};

/// Which parts of a function change.
struct Target {
  bool signature;
  bool body;
};
using Targets = llvm::MapVector<Operation *, Target>;

/// Whether the arguments and results of `call` are those of `callee`.
inline bool passesSignature(CallOpInterface call, FunctionOpInterface callee) {
  return call->getNumRegions() == 0 &&
         llvm::equal(call.getArgOperands().getTypes(),
                     callee.getArgumentTypes()) &&
         llvm::equal(call->getResultTypes(), callee.getResultTypes());
}

/// Fills `graph` with the targets, and with the functions that call them or
/// that they call, which keep their types.
void buildGraph(Graph &graph, const Targets &targets, CallIndex &calls);

/// Marks and returns the constants that do not fit the new type, and the ops
/// that make such a number of constants which do.
SmallVector<Node *> seedMisfits(Graph &graph);

/// Makes sensitive each node that depends on the size of a constant which does
/// not fit the new type.
void protectMisfits(Graph &graph);

/// From float to integer: makes sensitive each node that moves data among much
/// larger values, whose scale would leave them next to no integers.
void protectSwampedData(Graph &graph);

/// Chooses the old or the new type for each node, and sets the forms of edges.
void chooseTypes(Graph &graph);

/// From float to integer: gives a grid to each form that needs one.
std::optional<Report::Miss> chooseGrids(Graph &graph);

void applyGraph(RewriterBase &rewriter, Graph &graph);

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_GRAPH_H
