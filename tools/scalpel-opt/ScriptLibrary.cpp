//===- ScriptLibrary.cpp - The shipped scripts ----------------------------===//

#include "ScriptLibrary.h"

#include "Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::opt;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::string opt::getSequenceName(StringRef file) {
  std::string name = path::stem(file).str();
  llvm::replace(name, '-', '_');
  return name;
}

ScriptLibrary::ScriptLibrary(const char *argv0) {
  SmallString<128> location(
      path::parent_path(fs::getMainExecutable(argv0, nullptr)));
  path::append(location, SCALPEL_SCRIPTS_FROM_BIN);
  path::remove_dots(location, /*remove_dot_dot=*/true);
  folder = location.str();

  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (path::extension(entry->path()) == ".mlir")
      pathsByName.emplace(path::stem(entry->path()), entry->path());
}

FailureOr<std::string> ScriptLibrary::resolve(StringRef nameOrPath) const {
  if (auto found = pathsByName.find(nameOrPath); found != pathsByName.end())
    return found->second;
  if (fs::exists(nameOrPath) || path::has_parent_path(nameOrPath))
    return nameOrPath.str();

  std::string message =
      ("no script or file is named '" + nameOrPath + "'").str();
  if (pathsByName.empty())
    return emitToolError(message + "; the shipped scripts are missing from " +
                         folder);

  StringRef typed = path::stem(nameOrPath);
  auto distance = [&](StringRef name) {
    return name.contains_insensitive(typed)
               ? 0
               : name.edit_distance_insensitive(typed);
  };
  StringRef nearest = *llvm::min_element(
      llvm::make_first_range(pathsByName),
      [&](StringRef a, StringRef b) { return distance(a) < distance(b); });
  if (!typed.empty() && distance(nearest) <= nearest.size() / 3)
    return emitToolError(message + "; did you mean '" + nearest + "'?");
  return emitToolError(message + "; --list-scripts shows the scripts");
}

std::optional<std::string>
ScriptLibrary::findDefinition(StringRef sequence) const {
  for (const std::string &file : llvm::make_second_range(pathsByName))
    if (getSequenceName(file) == sequence)
      return file;
  return std::nullopt;
}

bool ScriptLibrary::contains(StringRef file) const {
  return llvm::is_contained(llvm::make_second_range(pathsByName), file);
}

LogicalResult ScriptLibrary::list(raw_ostream &os) const {
  os << "Scripts in " << folder << ":\n";
  for (const auto &[name, file] : pathsByName) {
    std::unique_ptr<llvm::MemoryBuffer> text = readFile(file);
    if (!text)
      return failure();
    os << "  " << llvm::left_justify(name, 20) << " "
       << text->getBuffer().split('\n').first.ltrim('/').trim() << "\n";
  }
  return success();
}
