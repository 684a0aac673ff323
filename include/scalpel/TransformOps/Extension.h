//===- Extension.h - Scalpel's Transform dialect extension ------*- C++ -*-===//

#ifndef SCALPEL_TRANSFORMOPS_EXTENSION_H
#define SCALPEL_TRANSFORMOPS_EXTENSION_H

namespace mlir {
class DialectRegistry;

namespace scalpel {

/// Adds all of Scalpel's ops to the Transform dialect.
void registerTransformDialectExtension(DialectRegistry &registry);

} // namespace scalpel
} // namespace mlir

#endif // SCALPEL_TRANSFORMOPS_EXTENSION_H
