// A long run shows progress on a terminal, and clears it before the table.
// RUN: env TERM=dumb %python -c 'import pty, sys; pty.spawn(sys.argv[1:])' \
// RUN:   scalpel-opt %s --check --timeout=1.5 < /dev/null | tr '\033' E | FileCheck %s
// CHECK: E[K[{{[0-9]+}} s] running @endless
// CHECK: E[Kfunction largest error verdict

// RUN: not scalpel-opt %s --check --timeout=1.5 2>&1 | FileCheck %s --check-prefix=PIPE
// PIPE-NOT: s] running
// PIPE: function largest error verdict

func.func @endless(%x: f32) -> f32 {
  %0 = scf.while (%y = %x) : (f32) -> f32 {
    %always = arith.cmpf oeq, %y, %y : f32
    scf.condition(%always) %y : f32
  } do {
  ^bb0(%y: f32):
    scf.yield %y : f32
  }
  return %0 : f32
}
