"""The page shell and the controls: the only code, beside the pages, that knows Streamlit."""

import os

from threadpoolctl import threadpool_limits

# Visitors already run in threads of their own, and the matrices are small, so threads inside
# BLAS would only compete. The variable reaches libraries loaded later; the call, those loaded now.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
threadpool_limits(1)
