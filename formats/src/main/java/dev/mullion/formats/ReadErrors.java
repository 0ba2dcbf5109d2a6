package dev.mullion.formats;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Failures to read a file, in any format. */
public final class ReadErrors {
    public static final Condition FAILED_READ_FILE = new Condition("FAILED_READ_FILE", "KD001");

    private ReadErrors() {}

    /** Words a failure of the file system. */
    public static MullionException of(InputFile file, IOException failure) {
        String cause = switch (failure) {
            case NoSuchFileException missing -> "it does not exist";
            case AccessDeniedException denied -> "permission is denied";
            case EOFException end -> "it became shorter while it was being read";
            default -> failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
        };
        return FAILED_READ_FILE
                .sub(failure instanceof NoSuchFileException ? "FILE_NOT_EXIST" : "NO_HINT")
                .error("Cannot read %s: %s.", file.name(), cause)
                .causedBy(failure);
    }
}
