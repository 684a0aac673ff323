//===- Decision.h - A plan, or the reason for having none -------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_DECISION_H
#define SCALPEL_SUPPORT_DECISION_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/raw_ostream.h"

#include <functional>
#include <string>
#include <variant>

namespace mlir::scalpel {

/// Prints the parts one after another.
template <typename... Parts>
std::string concatText(const Parts &...parts) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (os << ... << parts);
  return text;
}

/// Why something was left alone, in the user's terms. The parts are copied, and
/// printed only if someone reads the reason. They must outlive the refusal:
/// literals, numbers, types, attributes and `std::string`s do, `Twine`s do not.
class Refusal {
public:
  template <typename... Parts>
  explicit Refusal(const char *first, Parts... rest)
      : render([=] { return concatText(first, rest...); }) {}

  std::string str() const { return render(); }

private:
  std::function<std::string()> render;
};

/// What a function that inspects the IR returns: a plan for changing it, or a
/// refusal.
template <typename Plan>
class [[nodiscard]] Decision {
public:
  Decision(Plan plan) : outcome(std::move(plan)) {}
  Decision(Refusal refusal) : outcome(std::move(refusal)) {}

  explicit operator bool() const { return outcome.index() == 0; }
  Plan &operator*() & { return *std::get_if<Plan>(&outcome); }
  Plan &&operator*() && { return std::move(**this); }
  const Plan &operator*() const & { return *std::get_if<Plan>(&outcome); }
  Plan *operator->() { return &**this; }
  const Plan *operator->() const { return &**this; }
  const Refusal &getRefusal() const { return *std::get_if<Refusal>(&outcome); }

private:
  std::variant<Plan, Refusal> outcome;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_DECISION_H
