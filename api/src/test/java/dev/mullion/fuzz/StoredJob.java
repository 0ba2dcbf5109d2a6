package dev.mullion.fuzz;

import java.nio.file.Path;

/** A job of which the resources hold a checkpoint from half way. These are of format 1, and are never written again. */
interface StoredJob {
    Path FIXTURES = Path.of("src/test/resources/stored-jobs");

    /** How many events a source has. */
    int EVENTS = 120;

    String name();

    /** Runs from the folder's checkpoint. A job that the first action interrupts leaves one there. */
    void run(Path checkpoints, Runnable eachEvent, Runnable eachResult);

    default Path fixture(Path root) {
        return root.resolve(getClass().getSimpleName()).resolve(name());
    }
}
