//===- Selector.cpp - The ops that --at names -----------------------------===//

#include "Selector.h"

#include "Files.h"

#include "scalpel/Support/Decision.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

/// How many ops an error suggests.
static constexpr size_t kSuggestions = 3;

template <typename Map>
static auto getNearest(const Map &all) {
  return llvm::make_range(
      all.begin(), std::next(all.begin(), std::min(all.size(), kSuggestions)));
}

FailureOr<Selector> Selector::parse(StringRef text) {
  Selector selector;
  selector.text = text;
  StringRef rest = text.trim();
  if (rest.consume_front("@")) {
    selector.symbol = rest.trim('"');
  } else {
    // Up to two numbers at the end. What is left is the file.
    SmallVector<unsigned, 2> numbers;
    while (numbers.size() < 2 && !rest.empty()) {
      size_t colon = rest.rfind(':');
      unsigned number;
      if (rest.substr(colon + 1).getAsInteger(10, number))
        break;
      numbers.push_back(number);
      rest = rest.take_front(colon == StringRef::npos ? 0 : colon);
    }
    selector.place.file = rest;
    selector.place.line = numbers.empty() ? 0 : numbers.back();
    if (numbers.size() == 2)
      selector.place.column = numbers.front();
  }
  if (selector.symbol.empty() && selector.place.line == 0)
    return emitToolError("--at=" + text +
                         " is neither @function nor [FILE:]LINE[:COL], with "
                         "lines counted from 1");
  return selector;
}

SmallVector<Operation *> Selector::find(Operation *payload) const {
  if (symbol.empty())
    return findOpsAt(payload, place);
  SmallVector<Operation *> found;
  payload->walk([&](FunctionOpInterface function) {
    if (function.getName() == symbol)
      found.push_back(function);
  });
  return found;
}

std::string Selector::describeMiss() const {
  return concatText("--at=", text, " selects no ",
                    symbol.empty() ? "op" : "function");
}

Selector::Suggestions Selector::suggest(Operation *payload) const {
  Suggestions all;
  if (!symbol.empty()) {
    payload->walk([&](FunctionOpInterface function) {
      all.insert({{function.getName().edit_distance(symbol), 0},
                  {function.getLoc(),
                   concatText("nearest: --at=@", function.getName())}});
    });
    return all;
  }
  DenseSet<Location> seen;
  payload->walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (FileLineColRange position : getFilePositions(op->getLoc())) {
      unsigned line = position.getStartLine();
      unsigned column = position.getStartColumn();
      if (line != 0 && seen.insert(position).second)
        all.insert(
            {{llvm::AbsoluteDifference(line, place.line),
              llvm::AbsoluteDifference(column, place.column.value_or(0))},
             {position, concatText("nearest: --at=", line, ":", column,
                                   " selects ", op->getName())}});
    }
  });
  return all;
}

static LogicalResult emitMiss(const Selector &selector, Operation *payload) {
  Selector::Suggestions all = selector.suggest(payload);
  InFlightDiagnostic error = emitError(UnknownLoc::get(payload->getContext()),
                                       selector.describeMiss());
  if (all.empty() && !selector.namesFunction())
    error << ": the payload's locations hold no lines; use --at=@function";
  for (const auto &[location, note] : llvm::make_second_range(getNearest(all)))
    error.attachNote(location) << note;
  return error;
}

FailureOr<SmallVector<Operation *>> Selection::select(Operation *payload) {
  if (entries.empty())
    return SmallVector<Operation *>{payload};
  SetVector<Operation *> targets;
  for (Entry &entry : entries) {
    SmallVector<Operation *> found = entry.selector.find(payload);
    if (found.empty() && !isSplit)
      return emitMiss(entry.selector, payload);
    targets.insert_range(found);
    entry.matched |= !found.empty();
    if (entry.matched)
      continue;
    Selector::Suggestions all = entry.selector.suggest(payload);
    for (const auto &[distance, suggestion] : getNearest(all))
      entry.nearest.emplace(distance, suggestion.second);
  }
  return SmallVector<Operation *>(targets.getArrayRef());
}

LogicalResult Selection::checkAllMatched() const {
  LogicalResult result = success();
  for (const Entry &entry : entries) {
    if (entry.matched || !isSplit)
      continue;
    result = emitToolError(entry.selector.describeMiss() + " in any piece");
    for (StringRef note : llvm::make_second_range(getNearest(entry.nearest)))
      llvm::WithColor::note(llvm::errs(), "scalpel-opt") << note << "\n";
  }
  return result;
}
