//===- ScopedListener.h - Listening in on a rewriter ------------*- C++ -*-===//

#ifndef SCALPEL_SUPPORT_SCOPEDLISTENER_H
#define SCALPEL_SUPPORT_SCOPEDLISTENER_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::scalpel {

/// While it lives, hears of each change that `rewriter` makes, and passes that
/// on to the rewriter's own listener.
class ScopedListener : public RewriterBase::ForwardingListener {
public:
  explicit ScopedListener(RewriterBase &rewriter)
      : ForwardingListener(rewriter.getListener()), rewriter(rewriter),
        previous(rewriter.getListener()) {
    rewriter.setListener(this);
  }
  ScopedListener(const ScopedListener &) = delete;
  ~ScopedListener() override { rewriter.setListener(previous); }

private:
  RewriterBase &rewriter;
  OpBuilder::Listener *previous;
};

} // namespace mlir::scalpel

#endif // SCALPEL_SUPPORT_SCOPEDLISTENER_H
