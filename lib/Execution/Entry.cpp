//===- Entry.cpp - Running and timing a compiled function -----------------===//

#include "Entry.h"

#include "Call.h"
#include "Messages.h"

#include "llvm/ADT/StringExtras.h"

#include <chrono>

using namespace mlir;
using namespace mlir::scalpel;
using namespace mlir::scalpel::execution;

/// The numbers in printed text. The line with a memref's address and layout is
/// left out, since a rewrite is free to change those.
static Array parsePrinted(StringRef text) {
  SmallVector<double> numbers;
  for (StringRef line : llvm::split(text, '\n')) {
    SmallVector<StringRef> words;
    llvm::SplitString(line.split("Memref base@").first, words, " \t,:=()[]");
    for (StringRef word : words)
      if (double number; llvm::to_float(word, number))
        numbers.push_back(number);
  }
  Array array(ElementType::getFloat(APFloat::IEEEdouble()), numbers.size());
  for (auto [position, number] : llvm::enumerate(numbers))
    array.set(position, number);
  return array;
}

void execution::runSample(Entry &entry, ArrayRef<Array> inputs,
                          bool leavesGaps) {
  sendMessage(Message::Sample);
  child::beginStep("running @" + entry.name);
  auto update = [](Global &global) {
    MutableArrayRef<char> held = global.contents.getBytes();
    ArrayRef<char> now(static_cast<char *>(global.address), held.size());
    bool written = !now.equals(held);
    llvm::copy(now, held.begin());
    return written;
  };
  llvm::for_each(entry.globals, update);
  Call call(entry.signature, inputs, leavesGaps);
  call.loadInputs();
  call.invoke(entry.code);

  llvm::for_each(call.readOutputs(), sendOutput);
  for (Global &global : entry.globals) {
    bool written = update(global);
    sendOutput(
        {Output::Global, "global @" + global.name, global.contents, written});
  }
  Array printed = parsePrinted(child::takeStandardOutput());
  // A program that times itself prints something else on each run.
  if (printed.size() != 0 && !entry.readsClock)
    sendOutput({Output::Printed, "printed output", printed, /*written=*/true});
  Jit::freeBuffers();
}

void execution::timeSample(Entry &entry, ArrayRef<Array> inputs) {
  using Clock = std::chrono::steady_clock;
  auto getSecondsSince = [](Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  std::string step = "timing @" + entry.name;
  child::beginStep(step);
  Call call(entry.signature, inputs, /*leavesGaps=*/false);
  auto repeat = [&](size_t leastCalls, size_t mostCalls, double budget) {
    std::vector<double> seconds;
    Clock::time_point first = Clock::now();
    while (seconds.size() < leastCalls ||
           (seconds.size() < mostCalls && getSecondsSince(first) < budget)) {
      // The kernel's work would disturb a short call.
      if (seconds.empty() || seconds.back() > 1e-3) {
        child::takeStandardOutput();
        child::beginStep(step);
      }
      call.loadInputs();
      Clock::time_point start = Clock::now();
      call.invoke(entry.code);
      seconds.push_back(getSecondsSince(start));
      Jit::freeBuffers();
    }
    llvm::sort(seconds);
    return seconds;
  };
  repeat(/*leastCalls=*/1, /*mostCalls=*/100, /*budget=*/0.02);
  std::vector<double> seconds =
      repeat(/*leastCalls=*/5, /*mostCalls=*/1001, /*budget=*/0.2);
  entry.timing.calls = seconds.size();
  entry.timing.firstQuartile = seconds[seconds.size() / 4];
  entry.timing.median = seconds[seconds.size() / 2];
  entry.timing.thirdQuartile = seconds[seconds.size() * 3 / 4];
  sendMessage(Message::Timing, {asBytes(entry.timing)});
}
