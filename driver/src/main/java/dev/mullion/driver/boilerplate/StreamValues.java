package dev.mullion.driver.boilerplate;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a parameter that is given as a stream, up to the length that the caller states. */
final class StreamValues {
    static final long ALL = Long.MAX_VALUE;

    private static final int CHUNK = 8192;

    private StreamValues() {}

    static byte @Nullable [] bytes(@Nullable InputStream stream, long length) throws SQLException {
        SqlErrors.checkNotNegative(length, "length");
        try {
            return stream == null ? null : stream.readNBytes(StatementOverloads.narrow(length));
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    static @Nullable String text(@Nullable Reader reader, long length) throws SQLException {
        SqlErrors.checkNotNegative(length, "length");
        if (reader == null) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        char[] chunk = new char[CHUNK];
        try {
            for (int read = 0; read >= 0 && text.length() < length; ) {
                read = reader.read(chunk, 0, (int) Math.min(CHUNK, length - text.length()));
                text.append(chunk, 0, Math.max(0, read));
            }
            return text.toString();
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    private static SQLException unreadable(IOException failure) {
        return new SQLException("The parameter's stream failed: " + failure.getMessage(), "58030", failure);
    }
}
