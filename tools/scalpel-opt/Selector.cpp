//===- Selector.cpp - The ops that --at names -----------------------------===//

#include "Selector.h"

#include "Files.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <map>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

/// How many ops an error suggests.
static constexpr size_t kSuggestions = 3;

/// Ops by their distance from what was asked for, each with the place to show.
using Suggestions = std::multimap<std::pair<unsigned, unsigned>,
                                  std::pair<Operation *, Location>>;

static auto getNearest(const Suggestions &all) {
  return llvm::make_second_range(llvm::make_range(
      all.begin(), std::next(all.begin(), std::min(all.size(), kSuggestions))));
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

FailureOr<SmallVector<Operation *>> Selector::select(Operation *payload) const {
  return symbol.empty() ? selectPlace(payload) : selectSymbols(payload);
}

FailureOr<SmallVector<Operation *>>
Selector::selectSymbols(Operation *payload) const {
  SmallVector<Operation *> found;
  Suggestions others;
  payload->walk([&](FunctionOpInterface function) {
    if (function.getName() == symbol)
      found.push_back(function);
    else
      others.insert({{function.getName().edit_distance(symbol), 0},
                     {function, function.getLoc()}});
  });
  if (!found.empty())
    return found;

  InFlightDiagnostic error = emitError(UnknownLoc::get(payload->getContext()))
                             << "--at=" << text << " selects no function";
  for (auto [op, location] : getNearest(others))
    error.attachNote(location)
        << "nearest: --at=@" << SymbolTable::getSymbolName(op).getValue();
  return error;
}

FailureOr<SmallVector<Operation *>>
Selector::selectPlace(Operation *payload) const {
  SmallVector<Operation *> found = findOpsAt(payload, place);
  if (!found.empty())
    return found;

  Suggestions others;
  DenseSet<Location> seen;
  payload->walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (FileLineColRange position : getFilePositions(op->getLoc()))
      if (position.getStartLine() != 0 && seen.insert(position).second)
        others.insert(
            {{llvm::AbsoluteDifference(position.getStartLine(), place.line),
              llvm::AbsoluteDifference(position.getStartColumn(),
                                       place.column.value_or(0))},
             {op, position}});
  });

  InFlightDiagnostic error = emitError(UnknownLoc::get(payload->getContext()))
                             << "--at=" << text << " selects no op";
  if (others.empty())
    error << ": the payload's locations hold no lines; use --at=@function";
  for (auto [op, location] : getNearest(others)) {
    auto position = cast<FileLineColRange>(location);
    error.attachNote(position)
        << "nearest: --at=" << position.getStartLine() << ":"
        << position.getStartColumn() << " selects " << op->getName();
  }
  return error;
}
