package dev.mullion.formats;

import java.io.IOException;
import java.util.List;

/** How many rows stand for all, where types are inferred from the start of the files. */
public final class Sampling {
    public static final int ROWS = 100_000;

    /** Larger files come from programs, whose rows are alike, and other threads wait while the sample is read. */
    private static final int ROWS_OF_LARGE_FILES = 20_000;

    private static final long LARGE = 32 << 20;

    private Sampling() {}

    public static int rowsOf(List<? extends InputFile> files) {
        long size = 0;
        for (int i = 0; i < files.size() && size <= LARGE; i++) {
            try {
                size += files.get(i).length();
            } catch (IOException e) {
                throw ReadErrors.of(files.get(i), e);
            }
        }
        return size > LARGE ? ROWS_OF_LARGE_FILES : ROWS;
    }
}
