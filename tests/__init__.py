import pytest

import companion.cli  # noqa: F401 - it limits the thread pools, which must happen before NumPy loads

pytest.register_assert_rewrite("tests.browser.pages", "tests.serving")
