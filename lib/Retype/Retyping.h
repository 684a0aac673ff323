//===- Retyping.h - The options, and what they mean for a type --*- C++ -*-===//

#ifndef SCALPEL_LIB_RETYPE_RETYPING_H
#define SCALPEL_LIB_RETYPE_RETYPING_H

#include "scalpel/Retype/Retype.h"

#include <array>

namespace mlir::scalpel::retype {

/// What is known of the tolerance of a loop.
enum class Goal : uint8_t { Constant, AtRunTime };

/// The options, with the questions that are asked of them.
class Retyping : public RetypeOptions {
public:
  explicit Retyping(const RetypeOptions &options);

  bool quantizes() const { return isQuantizing; }
  bool widens() const { return !isQuantizing && growth > 0; }
  bool keepsWidth() const { return growth == 0; }

  /// The significant bits of the new type.
  unsigned getNewDigits() const {
    auto real = dyn_cast<FloatType>(to);
    return real ? real.getFPMantissaWidth() : to.getIntOrFloatBitWidth();
  }

  /// Whether `type` is the old type, or a tensor or a vector of it that can
  /// take the new one.
  bool affects(Type type) const { return getFacts(type).isAffected; }

  /// Whether a value inside `op` has a type that this affects.
  bool affectsInside(Operation *op) const;

  /// Whether `type` can hold elements that retyping does not reach.
  bool isOpaque(Type type) const { return getFacts(type).isOpaque; }

  /// These two are `getElementTypeOrSelf` and `withElement`, remembered.
  Type getElement(Type type) const { return getFacts(type).element; }
  Type getChanged(Type type, Type element) const;

  /// The loops in `except` that are there to reach a tolerance.
  DenseMap<Operation *, Goal> solvers;

private:
  struct TypeFacts {
    Type type, element;
    /// The last type that was made from this one, and its element type.
    Type changed, changedElement;
    bool isAffected, isOpaque;
  };

  TypeFacts describe(Type type) const;
  TypeFacts &getFacts(Type type) const {
    TypeFacts &facts = recent[DenseMapInfo<const void *>::getHashValue(
                                  type.getAsOpaquePointer()) %
                              recent.size()];
    if (LLVM_UNLIKELY(facts.type != type))
      facts = describe(type);
    return facts;
  }

  bool isQuantizing;
  int growth;
  /// Each operand is asked about several times, and a program has few types.
  mutable std::array<TypeFacts, 512> recent = {};
};

} // namespace mlir::scalpel::retype

#endif // SCALPEL_LIB_RETYPE_RETYPING_H
