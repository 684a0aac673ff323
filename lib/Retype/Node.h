//===- Node.h - Groups of values, and the uses between them -----*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_NODE_H
#define SCALPEL_LIB_RETYPE_NODE_H

#include "Elements.h"
#include "Form.h"

#include "mlir/IR/Operation.h"

#include <bit>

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
  /// When narrowing, a link becomes a `Move`.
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
inline constexpr unsigned kMisfitBits = std::bit_width(kNearPole);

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
  /// Set where the forms at the two ends are not those of the nodes.
  const Form *offered = nullptr;
  const Form *wanted = nullptr;
  Edge *nextIn = nullptr;
  Edge *nextOut = nullptr;

  bool carriesElements() const { return use && !isShapeOnly; }
  bool divides() const {
    return effect == Effect::Divisor || effect == Effect::Reciprocal;
  }
  /// Whether the user's result is infinite where the operand is zero.
  bool hasPole() const { return divides() || effect == Effect::Logarithm; }

  /// The form in which the value arrives, and the one that the user needs.
  const Form *getOffered() const;
  const Form *getWanted() const;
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

/// Every step of retyping passes over all nodes, so one fits a cache line.
struct Node {
  Operation *op;
  /// The linalg op whose body holds this node. A body computes in one type.
  Operation *body;
  /// The first value that this node defines.
  Value value;
  /// The data that a constant, a rearrangement of it, or a global holds.
  Attribute constant;
  const Form *form;
  EdgeList<&Edge::nextIn> ins;
  EdgeList<&Edge::nextOut> outs;
  unsigned id;

  /// The misfits among the node's operands, and among its results.
  Misfits held : kMisfitBits;
  Role role : 3;
  Misfits produced : kMisfitBits;

  bool isShaped : 1;
  bool isSignature : 1;
  /// A signature or a global that only passes values within the program.
  bool isLink : 1;
  bool adds : 1;
  bool scales : 1;
  /// Picks among numbers by their order, as a maximum or a clamp does.
  bool picks : 1;
  /// The output of a linalg op with a reduction loop.
  bool reduces : 1;
  /// An op of `generic_ops`, which may do anything with its operands.
  bool isGeneric : 1;
  /// A `tosa.clamp`, whose bounds are attributes.
  bool isClamp : 1;
  /// A cast or a bitcast whose result the new type may not hold.
  bool isWideCast : 1;
  /// An angle, or a number that becomes a whole one: an error that is small
  /// beside the value still changes the result. Or a value whose bits a cast
  /// reads, or a sum that cancels a large constant.
  bool needsDigits : 1;
  /// A power, an exponential or the like, whose result has a larger relative
  /// error than its operand.
  bool magnifies : 1;
  /// Whether misfits start here.
  bool isSeed : 1;
  /// Whether lone constants make up its value, or a term of it.
  bool hasOffset : 1;
  /// Whether a sum passes through it on its way round a loop.
  bool carriesSum : 1;
  bool isOld : 1;
  /// Whether its loop has decided its type, whatever its neighbours have.
  bool isSettled : 1;

  /// Whether it is where `constant` comes from, and no rearrangement of that.
  bool ownsConstant() const {
    return constant && (role != Role::Recipe || !ins.first);
  }
};

inline const Form *Edge::getWanted() const {
  return wanted ? wanted : to->form;
}

inline const Form *Edge::getOffered() const {
  if (offered)
    return offered;
  return from->role == Role::Recipe ? getWanted() : from->form;
}

/// The data of a recipe or a global that can change.
inline std::optional<Elements> getData(const Node &node) {
  return node.role == Role::Recipe || node.role == Role::Boundary
             ? Elements::get(node.constant)
             : std::nullopt;
}

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_NODE_H
