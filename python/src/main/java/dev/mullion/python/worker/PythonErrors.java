package dev.mullion.python.worker;

import dev.mullion.columns.error.Condition;

/** The ways in which Python fails. Their names all start with PYTHON_. */
final class PythonErrors {
    static final Condition EXCEPTION = new Condition("PYTHON_EXCEPTION", "38000");
    static final Condition BAD_RESULT = new Condition("PYTHON_RESULT_MISMATCH", "38000");
    static final Condition DIED = new Condition("PYTHON_WORKER_DIED", "39000");
    static final Condition NOT_STARTED = new Condition("PYTHON_WORKER_NOT_STARTED", "39000");
    static final Condition VERSION_MISMATCH = new Condition("PYTHON_VERSION_MISMATCH", "39000");
    static final String CHOOSE_PYTHON =
            "Set PYSPARK_PYTHON, for the server, to a Python of the client's version that has pyspark and pyarrow.";

    private PythonErrors() {}
}
