//===- Diff.cpp - What --diff prints --------------------------------------===//

#include "Diff.h"

#include "Files.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

/// Constants with more elements are weights, and are not shown.
static constexpr int64_t kMaxShownElements = 16;

/// A stand-in for `weights` that differs when they do.
static Attribute makeDigest(DenseIntOrFPElementsAttr weights) {
  ArrayRef<char> data = weights.getRawData();
  uint32_t hash = llvm::xxh3_64bits(StringRef(data.data(), data.size()));
  return DenseResourceElementsAttr::get(
      weights.getType(),
      DenseResourceElementsHandle::getManagerInterface(weights.getContext())
          .insert("elided_" + llvm::utohexstr(hash, /*LowerCase=*/true)));
}

Diff::Diff(Operation *payload, llvm::MemoryBufferRef input)
    : label(input.getBufferIdentifier()), names(payload, input),
      before(render(payload)) {}

std::string Diff::render(Operation *payload) {
  IRMapping copies;
  OwningOpRef<Operation *> copy = payload->clone(copies);
  names.nameCopies(payload, copies);

  // Other ops may print their attributes in a way that needs them to be dense.
  copy->walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>() && !isa<SymbolOpInterface>(op))
      return;
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      auto weights = dyn_cast<DenseIntOrFPElementsAttr>(attribute.getValue());
      if (!weights || weights.isSplat() || weights.size() <= kMaxShownElements)
        continue;
      Attribute &digest = digests[weights];
      if (!digest)
        digest = makeDigest(weights);
      op->setAttr(attribute.getName(), digest);
    }
  });

  // A local scope has no numbered aliases and no section of resources.
  std::string text;
  llvm::raw_string_ostream os(text);
  copy->print(os, OpPrintingFlags()
                      .useLocalScope()
                      .assumeVerified()
                      .enableDebugInfo(false)
                      .printNameLocAsPrefix());
  return text + "\n";
}

LogicalResult Diff::print(Operation *payload, bool color, raw_ostream &os) {
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("diff");
  if (!program)
    return emitToolError("--diff needs the program 'diff' on the PATH");

  SmallString<128> folder;
  if (std::error_code error =
          llvm::sys::fs::createUniqueDirectory("scalpel", folder))
    return emitToolError("--diff cannot make a temporary folder: " +
                         error.message());
  llvm::scope_exit cleanUp(
      [&] { (void)llvm::sys::fs::remove_directories(folder); });
  std::string oldFile = (folder + "/before").str();
  std::string newFile = (folder + "/after").str();
  std::string diffFile = (folder + "/diff").str();
  auto save = [](StringRef path, StringRef text) {
    return succeeded(writeFile(path, [&](raw_ostream &file) {
      file << text;
      return success();
    }));
  };
  if (!save(oldFile, before) || !save(newFile, render(payload)))
    return failure();

  int status = llvm::sys::ExecuteAndWait(
      *program,
      {"diff", "--unified", "--show-function-line=func.* @",
       color ? "--color=always" : "--color=never",
       ("--label=" + label + " (before)").str(),
       ("--label=" + label + " (after)").str(), oldFile, newFile},
      /*Env=*/std::nullopt, {std::nullopt, StringRef(diffFile), std::nullopt});
  if (status != 0 && status != 1)
    return emitToolError("'" + *program + "' failed");
  std::unique_ptr<llvm::MemoryBuffer> diff = readFile(diffFile);
  if (!diff)
    return failure();
  os << diff->getBuffer();
  os.flush();
  return success();
}
