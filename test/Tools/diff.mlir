// RUN: scalpel-opt %s --cse --diff | FileCheck %s --implicit-check-not='{{^[-+]}}'
// CHECK: --- {{.*}}diff.mlir (before)
// CHECK: +++ {{.*}}diff.mlir (after)

// An erased op renumbers neither the values nor the maps after it.
// CHECK:      {{^}}-  %v0 = affine.apply
// CHECK-NEXT: {{^}}   %v1 = affine.apply
// CHECK:      {{^}}-  %v3 = arith.addi %v1, %v1
// CHECK-NEXT: {{^}}-  %v4 = arith.muli %v2, %v3
// CHECK-NEXT: {{^}}+  %v4 = arith.muli %v2, %v2
func.func @renumbered(%i: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %1 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
  %2 = arith.addi %1, %1 : index
  %3 = arith.addi %1, %1 : index
  %4 = arith.muli %2, %3 : index
  %lo, %hi = arith.mulsi_extended %4, %4 : index
  %6 = arith.subi %lo, %hi : index
  return %6 : index
}

// Values have the names that the input gives them, also in a split input.
// RUN: sed '2s|.*|//\x20-----|' %s | scalpel-opt --split-input-file --cse --diff \
// RUN:   | FileCheck %s --check-prefix=NAMES
// NAMES: func.func @renumbered(%i: index)
// NAMES: %lo, %lo_0 = arith.mulsi_extended

// Names also stay where ops have no location to tell them apart.
// RUN: scalpel-opt %s --strip-debuginfo --mlir-print-debuginfo -o %t.diff.mlir
// RUN: scalpel-opt %t.diff.mlir --cse --diff \
// RUN:   | FileCheck %s --implicit-check-not='{{^[-+]}}'

// Weights are not shown, but a change to them is.
// RUN: scalpel-opt %s --canonicalize --diff | FileCheck %s --check-prefix=WEIGHTS
// WEIGHTS:     {{^}}- {{.*}} dense_resource<elided_[[OLD:[0-9a-f]+]]> : tensor<17xi8>
// WEIGHTS:     {{^}}+ {{.*}} dense_resource<elided_
// WEIGHTS-NOT: [[OLD]]
func.func @weights() -> tensor<17xi8> {
  %w = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8]> : tensor<17xi8>
  %0 = arith.muli %w, %w : tensor<17xi8>
  return %0 : tensor<17xi8>
}

// A value that moves to another function does not take a name that is in use.
// RUN: scalpel-opt %models/groupnorm.mlir --script=propagate-constants --diff \
// RUN:   | FileCheck %s --check-prefix=MOVED
// MOVED:      {{^}}+  %new0 = arith.constant dense<1.000000e-03>
// MOVED-NEXT: {{^}}   %zero = arith.constant

// RUN: scalpel-opt %s --diff | count 0

// RUN: scalpel-opt %s --cse --diff --color | tr '\033' E | FileCheck %s --check-prefix=COLOR
// COLOR: E[31m-  %v0 = affine.apply

// The diff goes where the module would, and leaves no temporary file.
// RUN: rm -rf %t.tmp && mkdir %t.tmp
// RUN: env TMPDIR=%t.tmp scalpel-opt %s --cse --diff -o %t.diff | count 0
// RUN: FileCheck %s < %t.diff
// RUN: ls -A %t.tmp | count 0

// RUN: not env PATH=%t.tmp %build/bin/scalpel-opt %s --diff 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MISSING
// MISSING: error: --diff needs the program 'diff' on the PATH
