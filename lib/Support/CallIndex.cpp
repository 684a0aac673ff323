//===- CallIndex.cpp - Who calls whom -------------------------------------===//

#include "scalpel/Support/CallIndex.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using namespace mlir::scalpel;

static bool isSymbolTable(Operation *op) {
  return op->getNumRegions() == 1 && op->hasTrait<OpTrait::SymbolTable>();
}

static bool isScript(Operation *op) {
  Dialect *dialect = op->getDialect();
  return dialect && dialect->getNamespace() == "transform";
}

static bool isConstant(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>();
}

/// Records the mentions of symbols in the scope of one symbol table.
class CallIndex::Scanner {
public:
  /// `table` is null for the ops whose symbol table is outside the root.
  Scanner(CallIndex &index, Operation *table) : index(index), table(table) {
    // A walker skips attributes that it has seen, which suits a search for the
    // first mention.
    for (AttrTypeWalker *each : {&walker, &constantWalker})
      each->addWalk([this](SymbolRefAttr name) {
        recordMention(name);
        return WalkResult::skip();
      });
  }

  void scanInside(Operation *parent) {
    parent->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op != parent && isScript(op))
        return WalkResult::skip();
      // Dialects differ on which scope a table's own attributes refer to, so
      // they count in both.
      if (table)
        scan(op);
      if (op == table || !isSymbolTable(op))
        return WalkResult::advance();
      Scanner(index, op).scanInside(op);
      return WalkResult::skip();
    });
  }

private:
  Operation *resolve(SymbolRefAttr name) {
    if (auto flat = dyn_cast<FlatSymbolRefAttr>(name))
      return index.tables.lookupSymbolIn(table, flat.getAttr());
    return index.tables.lookupSymbolIn(table, name);
  }

  void recordMention(SymbolRefAttr name) {
    Operation *symbol = resolve(name);
    if (!symbol)
      return;
    Operation *&taker = index.addressTakers[symbol];
    if (!taker || (isConstant(taker) && !isConstant(user)))
      taker = user;
  }

  /// Returns the name by which `op` calls, if it is a direct call.
  Attribute recordCall(Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    if (!call)
      return {};
    auto name = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee());
    Operation *callee = name ? resolve(name) : nullptr;
    if (!callee)
      return {};
    index.calls[callee].push_back(call);
    index.callees[op] = callee;
    return name;
  }

  void scan(Operation *op) {
    user = op;
    Attribute calleeName = recordCall(op);
    auto visit = [&](Attribute attr) {
      if (attr == calleeName)
        calleeName = {}; // A second mention takes the address.
      else if (attr && !isa<StringAttr, IntegerAttr, FloatAttr, TypeAttr,
                            DenseElementsAttr, DenseArrayAttr>(attr))
        (isConstant(op) ? constantWalker : walker)
            .walk<WalkOrder::PreOrder>(attr);
    };
    // `getAttrDictionary` would intern a dictionary for each op.
    NamedAttrList inherent;
    if (!op->isRegistered())
      visit(op->getPropertiesAsAttribute());
    else if (op->getPropertiesStorageSize() != 0)
      op->getName().populateInherentAttrs(op, inherent);
    for (NamedAttribute attr : inherent)
      visit(attr.getValue());
    for (NamedAttribute attr : op->getRawDictionaryAttrs())
      visit(attr.getValue());
  }

  CallIndex &index;
  Operation *table;
  Operation *user = nullptr;
  AttrTypeWalker walker, constantWalker;
};

CallIndex::CallIndex(Operation *root) : root(root) {
  Scanner(*this, nullptr).scanInside(root);
}

ArrayRef<CallOpInterface> CallIndex::getCalls(Operation *callable) const {
  auto found = calls.find(callable);
  if (found == calls.end())
    return {};
  return found->second;
}

bool CallIndex::isVisibleOutside(Operation *symbol) const {
  auto named = dyn_cast<SymbolOpInterface>(symbol);
  if (!named || !root->isProperAncestor(symbol))
    return true;
  return named.isNested() ? root->getParentOp() != nullptr : named.isPublic();
}

Operation *CallIndex::lookup(Operation *user, SymbolRefAttr name) {
  for (Operation *op = user; op; op = op->getParentOp()) {
    if (isSymbolTable(op))
      return tables.lookupSymbolIn(op, name);
    if (op == root)
      break;
  }
  return nullptr;
}
