//===- Files.cpp - Reading input and writing output -----------------------===//

#include "Files.h"

#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualOutputBackends.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;

LogicalResult opt::emitToolError(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "scalpel-opt") << message << "\n";
  return failure();
}

std::unique_ptr<llvm::MemoryBuffer> opt::readFile(StringRef path) {
  std::string error;
  std::unique_ptr<llvm::MemoryBuffer> file = openInputFile(path, &error);
  if (!file) {
    (void)emitToolError(error);
    return nullptr;
  }
  StringRef text = file->getBuffer();
  if (!text.consume_front("\xEF\xBB\xBF"))
    return file;
  return llvm::MemoryBuffer::getMemBufferCopy(text,
                                              file->getBufferIdentifier());
}

LogicalResult opt::writeFile(StringRef path,
                             function_ref<LogicalResult(raw_ostream &)> write) {
  if (path == "-")
    return write(llvm::outs());

  // The file is replaced by renaming, which must keep a link and a mode.
  SmallString<128> target;
  if (llvm::sys::fs::real_path(path, target))
    target = path;
  llvm::ErrorOr<llvm::sys::fs::perms> mode =
      llvm::sys::fs::getPermissions(target);

  llvm::Expected<llvm::vfs::OutputFile> file =
      llvm::vfs::OnDiskOutputBackend().createFile(
          target, llvm::vfs::OutputConfig().setNoImplyCreateDirectories());
  if (!file)
    return emitToolError("cannot write " + toString(file.takeError()));
  if (failed(write(file->getOS()))) {
    llvm::consumeError(file->discard());
    return failure();
  }
  if (llvm::Error error = file->keep())
    return emitToolError("cannot write " + toString(std::move(error)));
  if (mode && llvm::sys::fs::is_regular_file(target))
    (void)llvm::sys::fs::setPermissions(target, *mode);
  return success();
}
