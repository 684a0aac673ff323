//===- CallIndex.h - Who calls whom -----------------------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_CALLINDEX_H
#define SCALPEL_SUPPORT_CALLINDEX_H

#include "scalpel/Support/AddressMap.h"
#include "scalpel/Support/OpTable.h"
#include "scalpel/Support/ScopedListener.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"

#include <deque>

namespace mlir::scalpel {

/// The direct calls inside an op, and every other mention of a symbol there,
/// found in one walk. It covers nested symbol tables and unregistered ops, and
/// reads nothing outside that op. A transform script inside the op is no part
/// of the program, and is skipped.
///
/// As a listener it only takes notes, so its lists stay put during a rewrite.
class CallIndex : public RewriterBase::Listener {
public:
  /// `isCopy` says that `root` has no parent, but stands in for an op that may.
  explicit CallIndex(Operation *root, bool isCopy = false);
  CallIndex(const CallIndex &) = delete;

  Operation *getRoot() const { return root; }
  /// Whether the program goes on outside the root.
  bool isPartial() const { return isCopy || root->getParentOp(); }

  /// The direct calls to `callable`: in program order, but those that `update`
  /// added may come last.
  ArrayRef<CallOpInterface> getCalls(Operation *callable) const;

  /// What `call` calls: null if it is no direct call, or leaves the root.
  Operation *getCallee(Operation *call) const;

  /// The ops that name `symbol` other than as their callee.
  ArrayRef<Operation *> getOtherUsers(Operation *symbol) const;

  /// One of those, or null. A function that has one is address-taken. It is a
  /// constant op only if all of them are.
  Operation *getAddressTaker(Operation *symbol) const;

  /// Whether IR outside the root may name `symbol`.
  bool isVisibleOutside(Operation *symbol) const;

  /// Whether `callable` may have callers that `getCalls` does not list.
  bool hasUnseenCallers(Operation *callable) const {
    return !getOtherUsers(callable).empty() || isVisibleOutside(callable);
  }

  /// Whether an op that can be tiled, or an op in its body, may name a symbol.
  bool hasMentionInStructuredOp() const { return inStructuredOp; }

  /// The symbol inside the root that `user` means by `name`, or null.
  Operation *lookup(Operation *user, SymbolRefAttr name) const;

  /// Renames `symbol`, which has just been put into a symbol table, if its name
  /// is taken. `lookup` finds it at once, and `update` reads its body.
  void insertSymbol(Operation *symbol);

  /// Takes in the changes that it has heard of, in time that follows their
  /// number.
  void update();
  bool hasPendingChanges() const { return !changes.empty(); }

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    note(op, Change::Inserted);
  }
  void notifyOperationModified(Operation *op) override {
    note(op, Change::Modified);
  }
  void notifyOperationErased(Operation *op) override {
    note(op, Change::Erased);
  }

private:
  class Scanner;
  enum class Change { Inserted, Modified, Erased };
  using Note = llvm::PointerIntPair<Operation *, 2, Change>;
  enum class Role { Defines, Calls, Other };

  /// A name in one symbol table, which need not be defined.
  struct Entry {
    Operation *symbol = nullptr;
    SmallVector<CallOpInterface, 1> calls;
    SmallVector<Operation *, 0> others;
  };
  using Mention = llvm::PointerIntPair<Entry *, 2, Role>;
  using Mentions = SmallVector<Mention, 1>;

  void note(Operation *op, Change change) {
    if (!isOutdated() &&
        (changes.empty() || changes.back() != Note(op, change)))
      changes.emplace_back(op, change);
  }
  /// Whether so much has changed that reading it all again costs less.
  bool isOutdated() const { return changes.size() > kFewChanges + numOps / 2; }
  static constexpr size_t kFewChanges = 256;

  void build();
  void add(Operation *op, Mention mention);
  void invert();
  Entry &getEntry(Operation *table, StringAttr name);
  static AddressMap<Entry *>::Key getKey(Operation *table, StringAttr name) {
    return {name.getAsOpaquePointer(), reinterpret_cast<uintptr_t>(table)};
  }
  const Entry *findEntry(Operation *symbol) const;
  /// The table inside the root in which the attributes of `op` are looked up.
  Operation *findScope(Operation *op) const;
  /// The table that holds the last part of `name`, or null.
  Operation *findLeafTable(Operation *table, SymbolRefAttr name) const;
  Operation *lookupIn(Operation *table, StringAttr name) const;

  Operation *root;
  bool isCopy;
  std::deque<Entry> entries;
  /// By name and table.
  AddressMap<Entry *> entryOf;
  /// What each op defined when it was last read.
  OpTable<Entry *> entryOfSymbol;
  /// How many ops `build` last read.
  size_t numOps = 0;
  bool hasCalls = false, inStructuredOp = false;
  /// The next suffix for a new name in each table.
  DenseMap<Operation *, unsigned> suffixes;
  SmallVector<Note, 0> changes;
  /// The inverse of `entries`, which only `update` needs.
  std::optional<DenseMap<Operation *, Mentions>> mentionsOf;
};

/// While it lives, tells `index` what `rewriter` does.
class CallIndexFeed : public ScopedListener {
public:
  CallIndexFeed(RewriterBase &rewriter, CallIndex &index)
      : ScopedListener(rewriter), index(index) {}

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint from) override {
    index.notifyOperationInserted(op, from);
    ForwardingListener::notifyOperationInserted(op, from);
  }
  void notifyOperationModified(Operation *op) override {
    index.notifyOperationModified(op);
    ForwardingListener::notifyOperationModified(op);
  }
  void notifyOperationErased(Operation *op) override {
    index.notifyOperationErased(op);
    ForwardingListener::notifyOperationErased(op);
  }

private:
  CallIndex &index;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_CALLINDEX_H
