"""Runs the examples in the docstrings of PySpark's RDD class, and prints the outcome of each."""

import doctest
import io
import sys
import tempfile

import numpy
import pyspark
import pyspark.core.rdd
from pyspark import RDD, RDDBarrier, SparkContext

numpy.set_printoptions(legacy="1.25")
sc = SparkContext("local[4]", "PythonTest")
names = vars(pyspark.core.rdd) | {"sc": sc, "tempfile": tempfile, "SparkContext": SparkContext}
with tempfile.TemporaryDirectory() as folder:
    sc.setCheckpointDir(folder)
    for owner in RDD, RDDBarrier:
        for name, member in vars(owner).items():
            test = doctest.DocTestParser().get_doctest(member.__doc__ or "", names, name, None, 0)
            if test.examples and not name.startswith("__"):
                report = io.StringIO()
                outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, out=report.write)
                print(f"{owner.__name__}.{name}", outcome.attempted, outcome.failed, flush=True)
                print(report.getvalue(), end="", file=sys.stderr)
