"""What ten times the input costs."""

from dataclasses import dataclass
from statistics import mean

from harness import Measurement

MAX_TIME_GROWTH, MAX_MEMORY_GROWTH = 15, 12
# A shorter time is too close to the clock's step to divide by.
LEAST_SECONDS = 1e-3
# How many more runs settle a doubt, at the large size and for each of those at
# the small one.
LARGE_RUNS, SMALL_RUNS = 3, 6


@dataclass(frozen=True)
class Growth:
    time: float
    memory: float

    @property
    def is_linear(self) -> bool:
        return (self.time <= MAX_TIME_GROWTH
                and self.memory <= MAX_MEMORY_GROWTH)


def _own_seconds(measured: Measurement) -> float:
    """The best run would flatter the small size: on a busy machine, only a
    short run can fit into a quiet moment."""
    return max(mean(run.rewrite_seconds - run.setup_seconds
                    for run in measured.runs), LEAST_SECONDS)


def _compare(small: Measurement, large: Measurement) -> Growth:
    return Growth(_own_seconds(large) / _own_seconds(small),
                  large.peak_megabytes / small.peak_megabytes)


def measure_growth(small: Measurement, large: Measurement) -> Growth:
    """The runs so far are few, and minutes apart. If they are over the limit,
    runs that take turns replace them, whatever those show."""
    growth = _compare(small, large)
    if growth.is_linear:
        return growth
    small, large = (Measurement(each.route, each.payload)
                    for each in (small, large))
    for _ in range(LARGE_RUNS):
        large.run_again()
        for _ in range(SMALL_RUNS):
            small.run_again()
    return _compare(small, large)
