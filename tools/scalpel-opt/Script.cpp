//===- Script.cpp - A transform script, kept out of the payload -----------===//

#include "Script.h"

#include "Files.h"
#include "ScriptLibrary.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Transform/IR/Utils.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;
using transform::NamedSequenceOp;

static OwningOpRef<ModuleOp> parseModule(llvm::MemoryBufferRef text,
                                         MLIRContext *context) {
  return parseSourceString<ModuleOp>(text.getBuffer(), ParserConfig(context),
                                     text.getBufferIdentifier());
}

static SmallVector<NamedSequenceOp> getSequences(ModuleOp module) {
  SmallVector<NamedSequenceOp> sequences;
  module.walk([&](NamedSequenceOp op) { sequences.push_back(op); });
  return sequences;
}

/// `@__transform_main`, or else the sequence that the file is named after, or
/// else the only public one.
static NamedSequenceOp findEntryPoint(ModuleOp module, StringRef path) {
  SmallVector<NamedSequenceOp> sequences = getSequences(module);
  llvm::erase_if(sequences, [](NamedSequenceOp op) { return op.isExternal(); });

  StringRef main = transform::TransformDialect::kTransformEntryPointSymbolName;
  for (const std::string &name : {main.str(), getSequenceName(path)})
    for (NamedSequenceOp sequence : sequences)
      if (sequence.getSymName() == name)
        return sequence;

  llvm::erase_if(sequences, [](NamedSequenceOp op) { return !op.isPublic(); });
  if (sequences.size() == 1)
    return sequences.front();

  InFlightDiagnostic error = emitError(module.getLoc())
                             << "the script has no entry point: name a "
                                "transform.named_sequence @"
                             << main;
  for (NamedSequenceOp sequence : sequences)
    error.attachNote(sequence.getLoc()) << "it could be this one";
  return nullptr;
}

/// Defines the sequences that are only declared in `module`.
static LogicalResult link(Operation *module, const ScriptLibrary &library) {
  SmallVector<std::string> paths;
  for (auto sequence : module->getRegion(0).getOps<NamedSequenceOp>())
    if (sequence.isExternal())
      if (auto path = library.findDefinition(sequence.getSymName()))
        paths.push_back(*path);

  for (StringRef path : paths) {
    std::unique_ptr<llvm::MemoryBuffer> text = readFile(path);
    if (!text)
      return failure();
    OwningOpRef<ModuleOp> shipped = parseModule(*text, module->getContext());
    if (!shipped ||
        failed(transform::detail::mergeSymbolsInto(module, std::move(shipped))))
      return failure();
  }
  return success();
}

FailureOr<Script> Script::parse(llvm::MemoryBufferRef text,
                                const ScriptLibrary &library,
                                MLIRContext *context) {
  OwningOpRef<ModuleOp> module = parseModule(text, context);
  if (!module)
    return failure();
  NamedSequenceOp entry = findEntryPoint(*module, text.getBufferIdentifier());
  if (!entry || failed(link(entry->getParentOp(), library)))
    return failure();
  if (entry.getNumArguments() != 1 ||
      !isa<transform::TransformHandleTypeInterface>(
          entry.getArgumentTypes().front()))
    return emitError(entry.getLoc())
           << "the entry point must take one argument, a handle to its targets";

  // The interpreter binds the first argument to exactly one op, and there may
  // be many targets. A copy is changed, since the script may include its entry.
  NamedSequenceOp copy = entry.clone();
  SymbolTable(entry->getParentOp()).insert(copy);
  if (failed(copy.insertArgument(0, transform::AnyOpType::get(context), {},
                                 copy.getLoc())))
    return failure();
  return Script(std::move(module), copy);
}

LogicalResult Script::apply(Operation *payload,
                            ArrayRef<Operation *> targets) const {
  RaggedArray<transform::MappedValue> arguments;
  arguments.push_back(targets);
  return transform::applyTransforms(payload, entry, arguments,
                                    transform::TransformOptions(),
                                    /*enforceToplevelTransformOp=*/false);
}
