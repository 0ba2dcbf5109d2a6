package dev.mullion.cli.output;

import dev.mullion.Result;
import dev.mullion.RunReport;
import java.io.IOException;

/** Writes the outcome of each statement to standard output, and flushes it. */
public interface ResultWriter {
    /** Runs the result's query and writes its rows. */
    RunReport write(Result result) throws IOException;

    /** Tells of a failed statement, in a format that has a form for one. */
    default void writeError(String condition, String message) throws IOException {}

    /** Whether a command's confirmation is written too. It would spoil a file of data. */
    default boolean answersEveryStatement() {
        return false;
    }
}
