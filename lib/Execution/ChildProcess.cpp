//===- ChildProcess.cpp - Running code that may crash or hang -------------===//
//
// The child is forked, not executed, so that it has the dialects and passes of
// whichever program hosts Scalpel. It must never run the host's handlers for
// signals or for exit: those delete the host's output file, and join threads
// that the child does not have.
//
//===----------------------------------------------------------------------===//

#include "ChildProcess.h"

#include "scalpel/Execution/Errors.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <new>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;
using llvm::sys::RetryAfterSignal;

namespace {
/// Precedes each packet in the pipe.
struct PacketHeader {
  enum Kind : uint64_t { Message, Step, Finished, OutOfMemory } kind;
  uint64_t size;
};
} // namespace

static constexpr rlim_t kMaxPrintedMegabytes = 256;

/// The child's end of the pipe.
static FILE *pipeToParent = nullptr;

static void sendPacket(PacketHeader::Kind kind, ArrayRef<StringRef> parts) {
  PacketHeader header{kind, 0};
  for (StringRef part : parts)
    header.size += part.size();
  std::fwrite(&header, sizeof header, 1, pipeToParent);
  for (StringRef part : parts)
    if (!part.empty())
      std::fwrite(part.data(), 1, part.size(), pipeToParent);
  // A message can wait: what may crash comes after a step.
  if (kind != PacketHeader::Message && std::fflush(pipeToParent))
    _exit(1);
}

/// The last `limit` bytes of a file.
static std::string readTail(int file, off_t limit) {
  off_t size = lseek(file, 0, SEEK_END);
  std::string text(std::clamp<off_t>(size, 0, limit), '\0');
  ssize_t count = pread(file, text.data(), text.size(), size - text.size());
  text.resize(std::max<ssize_t>(count, 0));
  return text;
}

void child::send(ArrayRef<StringRef> parts) {
  sendPacket(PacketHeader::Message, parts);
}

void child::beginStep(const Twine &step) {
  sendPacket(PacketHeader::Step, {step.str()});
}

void child::exitOutOfMemory() {
  sendPacket(PacketHeader::OutOfMemory, {});
  _exit(1);
}

std::string child::takeStandardOutput() {
  std::fflush(stdout);
  std::string text = readTail(STDOUT_FILENO, kMaxPrintedMegabytes << 20);
  if (!text.empty() &&
      (ftruncate(STDOUT_FILENO, 0) || lseek(STDOUT_FILENO, 0, SEEK_SET)))
    llvm::report_fatal_error("cannot reset the standard output");
  return text;
}

std::string child::getStandardError() {
  return StringRef(readTail(STDERR_FILENO, 1000)).trim().str();
}

static void setLimit(int resource, rlim_t value) {
  rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

/// Cuts the new process loose from its host, and sets its limits.
static void isolate(const RunOptions &options, int output, int errors) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  for (int number = 1; number < NSIG; ++number)
    std::signal(number, SIG_DFL);
  std::atexit([] { _exit(1); });
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    std::fputs(reason, stderr);
    _exit(1);
  });
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { child::exitOutOfMemory(); });
  std::set_new_handler(child::exitOutOfMemory);

  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  // A failed cf.assert prints its message and aborts without flushing.
  static char line[BUFSIZ];
  std::setvbuf(stdout, line, _IOLBF, sizeof line);

  // The limit is on what the child adds to the address space that it inherits.
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  setLimit(RLIMIT_AS, llvm::SaturatingMultiplyAdd<rlim_t>(
                          options.memoryLimitMegabytes, 1 << 20,
                          pages * llvm::sys::Process::getPageSizeEstimate()));
  setLimit(RLIMIT_FSIZE, kMaxPrintedMegabytes << 20);
}

namespace {
/// The parent's end of the pipe.
class Listener {
public:
  enum Ending { Finished, OutOfMemory, TimedOut, Closed };

  Listener(int pipe, const RunOptions &options)
      : pipe(pipe), options(options) {}

  Ending listen(function_ref<void(StringRef)> receive) {
    PacketHeader header;
    std::string data;
    while (readAll(reinterpret_cast<char *>(&header), sizeof header)) {
      if (header.kind == PacketHeader::Finished)
        return Finished;
      if (header.kind == PacketHeader::OutOfMemory)
        return OutOfMemory;
      data.resize(header.size);
      if (!readAll(data.data(), data.size()))
        break;
      if (header.kind == PacketHeader::Message) {
        receive(data);
        continue;
      }
      step = data;
      stepStart = Clock::now();
      showProgress();
    }
    return isLate() ? TimedOut : Closed;
  }

  std::string step = "starting";

private:
  using Clock = std::chrono::steady_clock;

  bool isLate() const {
    return std::chrono::duration<double>(Clock::now() - stepStart).count() >
           options.timeoutSeconds;
  }

  void showProgress() const {
    if (options.progress)
      options.progress(step);
  }

  bool readAll(char *data, size_t size) {
    while (size != 0) {
      if (!unread.empty()) {
        size_t count = std::min(size, unread.size());
        data = llvm::copy(unread.take_front(count), data);
        unread = unread.drop_front(count);
        size -= count;
        continue;
      }
      pollfd request{pipe, POLLIN, 0};
      if (poll(&request, 1, /*timeout=*/100) <= 0) {
        if (isLate())
          return false;
        showProgress();
        continue;
      }
      ssize_t count =
          RetryAfterSignal(-1, read, pipe, buffer.data(), buffer.size());
      if (count <= 0)
        return false;
      unread = {buffer.data(), size_t(count)};
    }
    return true;
  }

  int pipe;
  /// One read takes in all that the pipe holds.
  std::vector<char> buffer = std::vector<char>(1 << 16);
  StringRef unread;
  const RunOptions &options;
  Clock::time_point stepStart = Clock::now();
};
} // namespace

static std::string describeEnding(Listener::Ending ending, int status,
                                  const RunOptions &options) {
  if (ending == Listener::TimedOut)
    return concatText("exceeded the time limit of ",
                      llvm::format("%g", options.timeoutSeconds), " s");
  if (ending == Listener::OutOfMemory)
    return concatText("exceeded the memory limit of ",
                      options.memoryLimitMegabytes, " MB");
  if (!WIFSIGNALED(status))
    return "exited";
  if (WTERMSIG(status) == SIGXFSZ)
    return concatText("printed over ", kMaxPrintedMegabytes, " MB");
  return concatText("crashed (", strsignal(WTERMSIG(status)), ")");
}

/// The last thing that a dead child printed, which often says why it died.
static std::string getLastWords(int output, int errors) {
  for (int file : {errors, output}) {
    std::string tail = readTail(file, 1000);
    StringRef text = StringRef(tail).trim();
    if (!text.empty())
      return concatText("; it last printed: ",
                        text.substr(text.rfind('\n') + 1));
  }
  return "";
}

llvm::Error execution::runInChild(const RunOptions &options,
                                  function_ref<void()> body,
                                  function_ref<void(StringRef)> receive) {
  int output = memfd_create("stdout", MFD_CLOEXEC);
  int errors = memfd_create("stderr", MFD_CLOEXEC);
  int ends[2] = {-1, -1};
  llvm::scope_exit closeFiles([&] {
    for (int file : {output, errors, ends[0], ends[1]})
      if (file >= 0)
        close(file);
  });
  std::fflush(stdout);
  pid_t process =
      output < 0 || errors < 0 || pipe2(ends, O_CLOEXEC) ? -1 : fork();
  if (process < 0)
    return makeError("cannot start a process: ", llvm::sys::StrError());
  if (process == 0) {
    pipeToParent = fdopen(ends[1], "w");
    isolate(options, output, errors);
    body();
    sendPacket(PacketHeader::Finished, {});
    _exit(0);
  }

  close(std::exchange(ends[1], -1));
  Listener listener(ends[0], options);
  Listener::Ending ending = listener.listen(receive);
  // A process that is already exiting keeps its own status.
  kill(process, SIGKILL);
  int status = 0;
  RetryAfterSignal(-1, waitpid, process, &status, 0);
  if (ending == Listener::Finished)
    return llvm::Error::success();
  return makeError("it ", describeEnding(ending, status, options), " while ",
                   listener.step, getLastWords(output, errors));
}
