"""What ten times the input costs."""

from dataclasses import dataclass, replace
from statistics import mean

from harness import Measurement

MAX_TIME_GROWTH, MAX_MEMORY_GROWTH = 15, 12
# A shorter time is too close to the clock's step to divide by.
LEAST_SECONDS = 1e-3
# A figure above this is within the noise of the limit, on either side.
DOUBTFUL_GROWTH = 12.5
MAX_ROUNDS = 5


@dataclass(frozen=True)
class Growth:
    time: float
    memory: float
    # Whether the small size took too little time to tell more than that.
    is_lower_bound: bool

    @property
    def is_linear(self) -> bool:
        return (self.time <= MAX_TIME_GROWTH
                and self.memory <= MAX_MEMORY_GROWTH)

    def __str__(self) -> str:
        return f"{'≥' * self.is_lower_bound}{self.time:.1f}x"


def _own_seconds(measured: Measurement) -> float:
    """The best run would flatter the small size: on a busy machine, only a
    short run can fit into a quiet moment."""
    return mean(run.rewrite_seconds - run.setup_seconds
                for run in measured.runs)


def _compare(small: Measurement, large: Measurement) -> Growth:
    seconds = _own_seconds(small)
    return Growth(_own_seconds(large) / max(seconds, LEAST_SECONDS),
                  large.peak_megabytes / small.peak_megabytes,
                  seconds < LEAST_SECONDS)


def measure_growth(small: Measurement, large: Measurement) -> Growth:
    """The runs so far are few, and minutes apart. Near or over the limit, it
    adds runs that take turns, with the same total work at each size."""
    # The table's own figures stay those of the first runs.
    small, large = (replace(each, runs=[*each.runs])
                    for each in (small, large))
    for _ in range(MAX_ROUNDS):
        if _compare(small, large).time <= DOUBTFUL_GROWTH:
            break
        large.run_again()
        for _ in range(10):
            small.run_again()
    return _compare(small, large)
