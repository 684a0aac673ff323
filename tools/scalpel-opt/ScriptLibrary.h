//===- ScriptLibrary.h - The shipped scripts --------------------*- C++ -*-===//

#ifndef SCALPEL_TOOLS_SCALPELOPT_SCRIPTLIBRARY_H
#define SCALPEL_TOOLS_SCALPELOPT_SCRIPTLIBRARY_H

#include "mlir/Support/LLVM.h"

#include <map>
#include <optional>
#include <string>

namespace mlir::scalpel::opt {

/// The sequence that a script file is named after: `a-b.mlir` defines `@a_b`.
std::string getSequenceName(StringRef path);

/// The folder of scripts that is installed with the running program.
class ScriptLibrary {
public:
  explicit ScriptLibrary(const char *argv0);

  /// The file that a value of `--script` stands for. Prints an error, with a
  /// suggestion, if there is none.
  FailureOr<std::string> resolve(StringRef nameOrPath) const;

  /// The file that defines `sequence`.
  std::optional<std::string> findDefinition(StringRef sequence) const;

  /// Whether `path`, as the functions above give it, is a shipped script.
  bool contains(StringRef path) const;

  /// Prints each script's name and the first line of its comment.
  LogicalResult list(raw_ostream &os) const;

private:
  std::string folder;
  std::map<std::string, std::string, std::less<>> pathsByName;
};

} // namespace mlir::scalpel::opt

#endif // SCALPEL_TOOLS_SCALPELOPT_SCRIPTLIBRARY_H
