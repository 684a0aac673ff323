//===- print-npy.cpp - Prints what the .npy reader makes of files ---------===//
//
// One line for each file: "error", and the message; or the type, the shape and
// the elements.
//
//===----------------------------------------------------------------------===//

#include "scalpel/Execution/Npy.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <vector>

using namespace mlir::scalpel;

int main(int argc, char **argv) {
  llvm::ExitOnError check;
  for (const char *path : llvm::ArrayRef(argv + 1, argv + argc)) {
    auto file =
        check(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    // A buffer without slack lets a sanitizer see any read past the end.
    std::vector<char> bytes(file->getBufferStart(), file->getBufferEnd());
    llvm::Expected<Array> array = parseNpy({bytes.data(), bytes.size()});
    if (!array) {
      llvm::outs() << "error " << llvm::toString(array.takeError()) << "\n";
      continue;
    }
    llvm::outs() << array->getType().str() << " "
                 << formatShape(array->getShape());
    for (size_t position = 0; position < array->size(); ++position)
      llvm::outs() << llvm::format(" %.20Lg", array->get(position));
    llvm::outs() << "\n";
  }
  return 0;
}
