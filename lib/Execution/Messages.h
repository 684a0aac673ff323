//===- Messages.h - What a child reports to its parent ----------*- C++ -*-===//

#ifndef SCALPEL_LIB_EXECUTION_MESSAGES_H
#define SCALPEL_LIB_EXECUTION_MESSAGES_H

#include "ChildProcess.h"
#include "scalpel/Execution/Experiment.h"

#include <cstring>
#include <type_traits>

namespace mlir::scalpel::execution {

enum class Message {
  /// The next task begins.
  Task,
  /// The next sample of the task begins.
  Sample,
  /// An output's kind, name, flag, element type, shape and bytes.
  Output,
  /// A `Timing`.
  Timing,
  /// A location, as text, and a message. Nothing follows.
  Fault,
};

/// The bytes of a plain value. Both processes are the same program.
template <typename T>
StringRef asBytes(const T &value) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {reinterpret_cast<const char *>(&value), sizeof value};
}

/// Sends `fields`, each after its length.
inline void sendMessage(Message kind, ArrayRef<StringRef> fields = {}) {
  SmallVector<size_t> sizes;
  sizes.reserve(fields.size());
  SmallVector<StringRef> parts = {asBytes(kind)};
  for (StringRef field : fields)
    llvm::append_values(parts, asBytes(sizes.emplace_back(field.size())),
                        field);
  child::send(parts);
}

class MessageReader {
public:
  explicit MessageReader(StringRef data) : rest(data) {}

  Message takeKind() { return decode<Message>(takeBytes(sizeof(Message))); }
  StringRef takeField() {
    return takeBytes(decode<size_t>(takeBytes(sizeof(size_t))));
  }
  template <typename T>
  T take() {
    return decode<T>(takeField());
  }

private:
  template <typename T>
  static T decode(StringRef bytes) {
    T value;
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  StringRef takeBytes(size_t count) {
    return std::exchange(rest, rest.drop_front(count)).take_front(count);
  }

  StringRef rest;
};

inline void sendOutput(const Output &output) {
  ArrayRef<int64_t> shape = output.data.getShape();
  ArrayRef<char> bytes = output.data.getBytes();
  sendMessage(Message::Output, {asBytes(output.kind),
                                output.name,
                                asBytes(output.written),
                                asBytes(output.data.getType()),
                                {reinterpret_cast<const char *>(shape.data()),
                                 shape.size() * sizeof(int64_t)},
                                {bytes.data(), bytes.size()}});
}

inline Output takeOutput(MessageReader &reader) {
  auto kind = reader.take<Output::Kind>();
  StringRef name = reader.takeField();
  bool written = reader.take<bool>();
  auto type = reader.take<ElementType>();
  StringRef sizes = reader.takeField();
  SmallVector<int64_t> shape(sizes.size() / sizeof(int64_t));
  llvm::copy(sizes, reinterpret_cast<char *>(shape.data()));
  Array data(type, shape);
  llvm::copy(reader.takeField(), data.getBytes().begin());
  return {kind, name.str(), std::move(data), written};
}

} // namespace mlir::scalpel::execution

#endif // SCALPEL_LIB_EXECUTION_MESSAGES_H
