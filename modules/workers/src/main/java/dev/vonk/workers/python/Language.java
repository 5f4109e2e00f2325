package dev.vonk.workers.python;

import dev.vonk.data.PythonFunction;

/// What a worker runs. Both kinds hold the same [Conversation], and differ only in how they start.
enum Language {
    PYTHON("Python"),
    R("R");

    private final String title;

    Language(String title) {
        this.title = title;
    }

    static Language of(PythonFunction function) {
        return function.isR() ? R : PYTHON;
    }

    /// The name of an error, such as `PYTHON_WORKER_EXITED`.
    String condition(String ending) {
        return name() + "_" + ending;
    }

    String title() {
        return title;
    }
}
