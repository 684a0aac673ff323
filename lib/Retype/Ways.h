//===- Ways.h - What the rules for wide arithmetic share --------*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_WAYS_H
#define SCALPEL_LIB_RETYPE_WAYS_H

#include "Reachability.h"

namespace mlir::scalpel::retype {

inline bool hasOperand(const Node &node,
                       std::initializer_list<Effect> effects) {
  return llvm::any_of(node.ins, [&](Edge &edge) {
    return llvm::is_contained(effects, edge.effect);
  });
}

inline bool divides(const Node &node) {
  return hasOperand(node,
                    {Effect::Divisor, Effect::Reciprocal, Effect::Remainder});
}

/// Whether `node` reads and writes the old type, for whatever reason.
inline bool keepsOldType(const Node &node) {
  return node.role == Role::Sensitive || node.role == Role::Pinned;
}

/// Whether the node's values may be beyond the range of the new type.
inline bool isWide(const Node &node) {
  return node.role == Role::Sensitive || node.role == Role::Accumulator ||
         node.isWideCast;
}

/// Whether it computes something of another type, as a comparison does.
inline bool compares(const Node &node) {
  return node.role == Role::Arithmetic && !node.value;
}

/// Whether values from outside the retyped ops may enter at `node`.
inline bool isInput(const Node &node) {
  return node.role == Role::Pinned || (node.isSignature && !node.isLink);
}

/// The constant that `edge` brings, or null.
inline Attribute getConstant(const Edge &edge) {
  const Node *source = edge.from;
  // A linalg body or a callee reads a constant through a node of its own.
  if (const Edge *in = source->ins.first;
      in && !in->nextIn && in->effect == Effect::Carry && !source->constant &&
      !isInput(*source))
    source = in->from;
  bool isStoredTo = source->isLink && source->ins.first;
  return isStoredTo ? Attribute() : source->constant;
}

/// Whether at most one operand of `node` is no constant.
inline bool onlyAdjusts(const Node &node) {
  return llvm::count_if(node.ins, [&](Edge &edge) {
           return edge.carriesElements() && !getConstant(edge);
         }) <= 1;
}

/// Whether the results of `node` are far from the size of any one operand.
inline bool changesSize(const Node &node) {
  return hasOperand(node, {Effect::Sum, Effect::Bound, Effect::Logarithm});
}

/// Whether an error in an operand of `node` can show in full in its results.
inline bool passesErrors(const Node &node) {
  return isFree(node) || (keepsOldType(node) && !changesSize(node));
}

/// The starts, and the open nodes that elements reach from them.
template <typename IsStart, typename IsOpen>
BitVector floodFrom(Graph &graph, IsStart isStart, IsOpen isOpen,
                    Direction direction = Direction::Forward,
                    bool throughSums = false) {
  BitVector reached = flood(graph, direction, isStart, isOpen, throughSums);
  for (Node &node : graph.nodes)
    if (isStart(node))
      reached.set(node.id);
  return reached;
}

inline size_t countOperands(const Node &node, const BitVector &among) {
  return llvm::count_if(node.ins, [&](Edge &edge) {
    return edge.carriesElements() && among[edge.from->id];
  });
}

/// Makes sensitive each free node on a way from a start to an end, both
/// included, that passes only open nodes. A boundary is no end, since it rounds
/// what it reads.
template <typename IsStart, typename IsEnd, typename IsOpen>
void protectWays(Graph &graph, IsStart isStart, IsEnd isEnd, IsOpen isOpen) {
  auto ends = [&](const Node &node) {
    return node.role != Role::Boundary && isEnd(node);
  };
  auto passes = [&](const Node &node) {
    return isOpen(node) || (isFree(node) && isEnd(node));
  };
  BitVector ways = floodFrom(graph, isStart, passes);
  ways &= floodFrom(graph, ends, passes, Direction::Backward);
  for (unsigned id : ways.set_bits())
    if (isFree(graph.nodes[id]))
      graph.nodes[id].role = Role::Sensitive;
}

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_WAYS_H
