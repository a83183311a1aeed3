import itertools
import sys
from contextlib import suppress

import pytest

from aethertable.host.jobs.processes import time_limit
from aethertable.refusal import Refusal


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer for processor time.")
def test_work_is_stopped_at_its_time_limit_even_if_it_passes_over_refusals():
    with pytest.raises(Refusal, match="takes over"), time_limit(0.01):
        for _ in itertools.count():
            with suppress(Refusal):
                sum(range(1_000))
