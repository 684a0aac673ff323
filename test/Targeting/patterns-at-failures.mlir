// RUN: %interpret %s --split-input-file --verify-diagnostics

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @cycle(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<4xf32> {
    // expected-note @below {{still applying here: InterleaveToShuffle, ShuffleInterleave}}
    %0 = vector.interleave %a, %b : vector<2xf32> -> vector<4xf32>
    return %0 : vector<4xf32>
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{the patterns did not settle within 100000 rewrites of one root}}
    %changed = transform.apply_patterns_at %root {
      transform.apply_patterns.vector.interleave_to_shuffle
      transform.apply_patterns.canonicalization
    } {nested} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @own_limit(%v: vector<1xf32>) -> vector<2x2x1xf32> {
    // expected-note @below {{still applying here: BroadcastOpLowering}}
    %0 = vector.broadcast %v : vector<1xf32> to vector<2x2x1xf32>
    return %0 : vector<2x2x1xf32>
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{within 1 rewrites of one root; if they form no cycle, raise max_rewrites}}
    %changed = transform.apply_patterns_at %root {
      transform.apply_patterns.vector.lower_broadcast
    } {nested, max_rewrites = 1} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{this op holds the script or the whole payload, so it is never a root}}
module attributes {transform.with_named_sequence} {
  // expected-note @below {{no pattern has func.func as its root; {nested} also tries the ops inside it}}
  func.func @f() {
    return
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-note @below {{this op is part of a transform script}}
    %targets = transform.structured.match ops{["builtin.module", "func.func", "transform.structured.match"]} in %root : (!op) -> !op
    // expected-error @below {{nothing changed}}
    %changed = transform.apply_patterns_at %targets {
    } {require_change} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{expects only pattern sets}}
    %changed = transform.apply_patterns_at %root {
      // expected-note @below {{this op is not a pattern set}}
      transform.print
    } : (!op) -> !op
    transform.yield
  }
}

// -----

// This pattern creates an op before it fails, which is no change, and no reason
// to try the root's producer again: here, the root itself.
!op = !transform.any_op
%n = arith.constant 2 : index
%rows = tensor.empty(%n) : tensor<4x?xf32>
%columns = tensor.empty(%n) : tensor<?x4xf32>
%turned = linalg.transpose ins(%rows : tensor<4x?xf32>) outs(%columns : tensor<?x4xf32>) permutation = [1, 0]
// expected-note @below {{no pattern rewrote linalg.unpack}}
%flat = linalg.unpack %turned inner_dims_pos = [0] inner_tiles = [4] into %flat : tensor<?x4xf32> -> tensor<?xf32>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    // expected-error @below {{nothing changed}}
    %changed = transform.apply_patterns_at %targets {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } {require_change} : (!op) -> !op
    transform.yield
  }
}
