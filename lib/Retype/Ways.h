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

/// Whether the node's values may be beyond the range of the new type.
inline bool isWide(const Node &node) {
  return node.role == Role::Sensitive || node.role == Role::Accumulator ||
         node.isWideCast;
}

/// Whether it computes something of another type, as a comparison does.
inline bool compares(const Node &node) {
  return node.role == Role::Arithmetic && !node.value;
}

/// Whether at most one operand of `node` is no constant.
inline bool onlyAdjusts(const Node &node) {
  auto isConstant = [](const Node &source) {
    // A linalg body reads a constant through a node of its own.
    const Edge *in = source.role == Role::Move ? source.ins.first : nullptr;
    return source.constant || (in && !in->nextIn && in->from->constant);
  };
  return llvm::count_if(node.ins, [&](Edge &edge) {
           return edge.carriesElements() && !isConstant(*edge.from);
         }) <= 1;
}

/// Whether an error in an operand of `node` can show in full in its results.
inline bool passesErrors(const Node &node) {
  return isFree(node) ||
         ((node.role == Role::Sensitive || node.role == Role::Pinned) &&
          !hasOperand(node, {Effect::Sum, Effect::Bound, Effect::Logarithm}));
}

/// The starts, and the open nodes that elements reach from them.
template <typename IsStart, typename IsOpen>
BitVector floodFrom(Graph &graph, IsStart isStart, IsOpen isOpen,
                    Direction direction = Direction::Forward) {
  BitVector reached = flood(graph, direction, isStart, isOpen);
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
/// included, that passes only open nodes.
template <typename IsStart, typename IsEnd, typename IsOpen>
void protectWays(Graph &graph, IsStart isStart, IsEnd isEnd, IsOpen isOpen) {
  BitVector ways = floodFrom(graph, isStart, isOpen);
  ways &= floodFrom(graph, isEnd, isOpen, Direction::Backward);
  for (unsigned id : ways.set_bits())
    if (isFree(graph.nodes[id]))
      graph.nodes[id].role = Role::Sensitive;
}

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_WAYS_H
