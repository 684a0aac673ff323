"""Checks that a quantized model's @forward has small weights and no float
matmul or convolution."""

import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[4] / "benchmarks"))
from model_table import count_weight_bytes  # noqa: E402

before, after = (Path(path).read_text() for path in sys.argv[1:3])
share = count_weight_bytes(after) / count_weight_bytes(before)
assert 0.25 <= share <= float(sys.argv[3]), share


def find_contractions(text):
    return re.findall(r"= linalg\.\w*(?:matmul|conv_2d).*", text)


assert len(find_contractions(after)) == len(find_contractions(before)) > 0
for line in find_contractions(after):
    assert "xi8>" in line and "xi32>" in line and "xf32>" not in line, line
assert '"reduction"' not in after
