//===- CallIndex.cpp - Who calls whom -------------------------------------===//

#include "scalpel/Support/CallIndex.h"

#include "scalpel/Support/Prefetcher.h"
#include "scalpel/Support/ScriptOps.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::scalpel;

static bool isSymbolTable(Operation *op) {
  return op->getNumRegions() == 1 && op->hasTrait<OpTrait::SymbolTable>();
}

static bool isStructured(Operation *op) {
  return op->getName().hasInterface<TilingInterface>() ||
         op->getName().hasInterface<DestinationStyleOpInterface>();
}

static StringAttr getSymbolName(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

static SymbolRefAttr getCalleeName(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  return call ? dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee())
              : nullptr;
}

/// Finds what ops define and mention.
class CallIndex::Scanner {
public:
  explicit Scanner(CallIndex &index) : index(index) {
    detector.addWalk([](SymbolRefAttr) { return WalkResult::interrupt(); });
  }

  /// Calls `visit` with `op` and each op inside it, and with its scope.
  template <typename Visit>
  static void walk(Operation *op, Operation *scope, Visit &&visit) {
    visit(op, scope);
    if (op->getNumRegions() == 0 || isScriptOp(op))
      return;
    if (isSymbolTable(op))
      scope = op;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Operation &inner : block)
          walk(&inner, scope, visit);
  }

  /// The mentions in `op`, each once. `scope` is null if it is outside the
  /// root.
  Mentions scan(Operation *op, Operation *scope) {
    Mentions mentions;
    if (scope && op->getParentOp() == scope)
      if (StringAttr name = getSymbolName(op))
        mentions.emplace_back(&index.getEntry(scope, name), Role::Defines);
    findNames(op);
    if (names.empty() || isScriptOp(op))
      return mentions;
    resolveNames(scope, getCalleeName(op), mentions);
    // Dialects differ on which scope a table's own attributes refer to, so they
    // count in both.
    if (isSymbolTable(op))
      resolveNames(op, nullptr, mentions);
    if (mentions.size() > 1) {
      llvm::sort(mentions);
      mentions.erase(llvm::unique(mentions), mentions.end());
    }
    return mentions;
  }

  /// Whether a name such as `@a::@b` led through a table that is not known.
  bool missedTable = false;

private:
  void findNames(Operation *op) {
    names.clear();
    auto visit = [&](Attribute attr) {
      if (!attr || isa<StringAttr, IntegerAttr, FloatAttr, TypeAttr,
                       DenseIntOrFPElementsAttr, DenseArrayAttr>(attr))
        return;
      if (auto name = dyn_cast<SymbolRefAttr>(attr))
        names.push_back(name);
      else if (detector.walk(attr).wasInterrupted())
        attr.walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
          names.push_back(name);
          return WalkResult::skip();
        });
    };
    // `getAttrDictionary` would intern each name, and a dictionary for each op.
    if (!op->isRegistered())
      visit(op->getPropertiesAsAttribute());
    else if (op->getPropertiesStorageSize() != 0)
      for (StringAttr name : op->getName().getAttributeNames())
        if (name != "operandSegmentSizes")
          visit(op->getInherentAttr(name).value_or(nullptr));
    for (NamedAttribute attr : op->getRawDictionaryAttrs())
      visit(attr.getValue());
  }

  void resolveNames(Operation *scope, SymbolRefAttr callee,
                    Mentions &mentions) {
    for (SymbolRefAttr name : names) {
      Operation *table = index.findLeafTable(scope, name);
      missedTable |= scope && !table;
      if (table)
        mentions.emplace_back(&index.getEntry(table, name.getLeafReference()),
                              name == callee ? Role::Calls : Role::Other);
      if (name == callee)
        callee = nullptr; // A second mention takes the address.
    }
  }

  CallIndex &index;
  /// Remembers which attributes hold no name, as nearly all do.
  AttrTypeWalker detector;
  SmallVector<SymbolRefAttr> names;
};

CallIndex::CallIndex(Operation *root, bool isCopy)
    : root(root), isCopy(isCopy) {
  build();
}

void CallIndex::build() {
  entries.clear();
  entryOf.clear();
  entryOfSymbol.clear();
  mentionsOf.reset();
  changes.clear();
  numOps = 0;
  Scanner scanner(*this);
  Prefetcher ahead;
  auto visit = [&](Operation *op, Operation *scope) {
    ahead.reach(op);
    ++numOps;
    for (Mention mention : scanner.scan(op, scope))
      add(op, mention);
  };
  Scanner::walk(root, nullptr, visit);
  if (!scanner.missedTable)
    return;
  // A table may be defined after a name that leads through it.
  for (Entry &entry : entries)
    entry = {entry.symbol, {}, {}};
  Scanner::walk(root, nullptr, visit);
}

void CallIndex::add(Operation *op, Mention mention) {
  Entry &entry = *mention.getPointer();
  switch (mention.getInt()) {
  case Role::Defines:
    entry.symbol = op;
    entryOfSymbol[op] = &entry;
    return;
  case Role::Calls:
    entry.calls.push_back(cast<CallOpInterface>(op));
    hasCalls = true;
    break;
  case Role::Other:
    entry.others.push_back(op);
    break;
  }
  for (; op && op != root && !inStructuredOp; op = op->getParentOp())
    inStructuredOp = isStructured(op);
}

void CallIndex::invert() {
  mentionsOf.emplace();
  for (Entry &entry : entries) {
    if (entry.symbol)
      (*mentionsOf)[entry.symbol].emplace_back(&entry, Role::Defines);
    for (CallOpInterface call : entry.calls)
      (*mentionsOf)[call].emplace_back(&entry, Role::Calls);
    for (Operation *user : entry.others)
      (*mentionsOf)[user].emplace_back(&entry, Role::Other);
  }
  for (Mentions &mentions : llvm::make_second_range(*mentionsOf))
    llvm::sort(mentions);
}

void CallIndex::update() {
  suffixes.clear();
  if (changes.empty())
    return;
  if (isOutdated())
    return build();
  if (!mentionsOf)
    invert();

  DenseSet<Operation *> gone;
  DenseSet<Entry *> shrunk;
  auto forget = [&](Operation *op) {
    auto found = mentionsOf->find(op);
    if (found == mentionsOf->end())
      return;
    gone.insert(op);
    for (Mention mention : found->second)
      shrunk.insert(mention.getPointer());
    mentionsOf->erase(found);
  };
  // A new op can have the address of an erased one, so the order matters.
  llvm::MapVector<Operation *, Change> latest;
  for (auto [op, change] : std::exchange(changes, {})) {
    if (change == Change::Erased)
      forget(op);
    Change &known = latest.try_emplace(op, change).first->second;
    if (change != Change::Modified)
      known = change;
  }

  Scanner scanner(*this);
  SmallVector<std::pair<Operation *, Mention>> added;
  bool changesTable = false;
  auto rescan = [&](Operation *op, Operation *scope) {
    changesTable |= isSymbolTable(op);
    Mentions mentions = scanner.scan(op, scope);
    if (mentions == mentionsOf->lookup(op))
      return;
    forget(op);
    for (Mention mention : mentions)
      added.emplace_back(op, mention);
    (*mentionsOf)[op] = std::move(mentions);
  };
  for (auto [op, change] : latest) {
    if (change == Change::Erased || !root->isAncestor(op))
      continue;
    if (change == Change::Inserted)
      Scanner::walk(op, findScope(op), rescan);
    else
      rescan(op, findScope(op));
  }
  // Names that lead through the table may now mean something else.
  if (changesTable)
    return build();

  auto isGone = [&](Operation *op) { return gone.contains(op); };
  for (Entry *entry : shrunk) {
    if (isGone(entry->symbol))
      entry->symbol = nullptr;
    llvm::erase_if(entry->calls, isGone);
    llvm::erase_if(entry->others, isGone);
  }
  for (auto [op, mention] : added)
    add(op, mention);
}

void CallIndex::insertSymbol(Operation *symbol) {
  Operation *table = symbol->getParentOp();
  StringAttr wanted = getSymbolName(symbol), name = wanted;
  while (lookupIn(table, name))
    name = StringAttr::get(name.getContext(),
                           wanted.getValue() + "_" + Twine(suffixes[table]++));
  SymbolTable::setSymbolName(symbol, name);
  Mention definition(&getEntry(table, name), Role::Defines);
  add(symbol, definition);
  if (mentionsOf)
    (*mentionsOf)[symbol].push_back(definition);
  notifyOperationInserted(symbol, /*previous=*/{});
}

CallIndex::Entry &CallIndex::getEntry(Operation *table, StringAttr name) {
  Entry *&entry = entryOf[getKey(table, name)];
  if (!entry)
    entry = &entries.emplace_back();
  return *entry;
}

const CallIndex::Entry *CallIndex::findEntry(Operation *symbol) const {
  const Entry *entry = entryOfSymbol.lookup(symbol);
  // A new op can have the address of an erased one.
  return entry && entry->symbol == symbol ? entry : nullptr;
}

Operation *CallIndex::findScope(Operation *op) const {
  while (op != root && (op = op->getParentOp()))
    if (isSymbolTable(op))
      return op;
  return nullptr;
}

Operation *CallIndex::lookupIn(Operation *table, StringAttr name) const {
  const Entry *entry = entryOf.lookup(getKey(table, name));
  return entry ? entry->symbol : nullptr;
}

Operation *CallIndex::findLeafTable(Operation *table,
                                    SymbolRefAttr name) const {
  StringAttr part = name.getRootReference();
  for (FlatSymbolRefAttr next : name.getNestedReferences())
    table = lookupIn(table, std::exchange(part, next.getAttr()));
  return table;
}

Operation *CallIndex::lookup(Operation *user, SymbolRefAttr name) const {
  Operation *scope = isSymbolTable(user) ? user : findScope(user);
  return lookupIn(findLeafTable(scope, name), name.getLeafReference());
}

ArrayRef<CallOpInterface> CallIndex::getCalls(Operation *callable) const {
  const Entry *entry = findEntry(callable);
  return entry ? ArrayRef(entry->calls) : ArrayRef<CallOpInterface>();
}

Operation *CallIndex::getCallee(Operation *call) const {
  SymbolRefAttr name = hasCalls ? getCalleeName(call) : nullptr;
  return name ? lookup(call, name) : nullptr;
}

ArrayRef<Operation *> CallIndex::getOtherUsers(Operation *symbol) const {
  const Entry *entry = findEntry(symbol);
  return entry ? ArrayRef(entry->others) : ArrayRef<Operation *>();
}

Operation *CallIndex::getAddressTaker(Operation *symbol) const {
  ArrayRef<Operation *> users = getOtherUsers(symbol);
  Operation *const *found = llvm::find_if(users, [](Operation *user) {
    return !user->hasTrait<OpTrait::ConstantLike>();
  });
  return found != users.end() ? *found : users.empty() ? nullptr : users[0];
}

bool CallIndex::isVisibleOutside(Operation *symbol) const {
  auto named = dyn_cast<SymbolOpInterface>(symbol);
  if (!named || !root->isProperAncestor(symbol))
    return true;
  SymbolTable::Visibility visibility = named.getVisibility();
  return visibility == SymbolTable::Visibility::Nested
             ? isPartial()
             : visibility == SymbolTable::Visibility::Public;
}
