package dev.mullion.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** A line of {@code manual/not-run.txt}: the start of a sample that these tests leave out, and why. */
record NotRun(String start, String reason) {
    /** A reason that starts so goes on with the text by which {@code .ci/run} runs the sample. */
    static final String BY_CI = ".ci/run has: ";

    static List<NotRun> all() throws IOException {
        return Files.readAllLines(Page.ROOT.resolve("manual/not-run.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.split(" +=> ", 2))
                .map(parts -> new NotRun(parts[0], parts[1]))
                .toList();
    }

    boolean covers(Sample step) {
        return step.code().startsWith(start);
    }
}
