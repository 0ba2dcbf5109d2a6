package dev.mullion.formats.lines;

import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.SizeLimit;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines that start in one stretch of a file, which one thread reads.
 *
 * @param separator what ends a line: null for any line break, and empty if the file is one line
 */
public record Stretch(TextFile file, @Nullable String separator, long from, long to) implements Serializable {
    public static final long USUAL_SIZE = 16 << 20;

    public static Stretch whole(TextFile file, @Nullable String separator) {
        return new Stretch(file, separator, 0, Long.MAX_VALUE);
    }

    /** Cuts a file into stretches of up to {@code size} bytes, if its lines can be found from anywhere. */
    public static List<Stretch> cut(TextFile file, @Nullable String separator, long size) {
        long length = file.length();
        long count = separator == null && file.isSeekable() ? Math.max(1, Math.ceilDiv(length, size)) : 1;
        long step = length / count;
        List<Stretch> stretches = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            stretches.add(new Stretch(file, separator, i * step, i == count - 1 ? Long.MAX_VALUE : (i + 1) * step));
        }
        return stretches;
    }

    /** The option lineSep. */
    public static @Nullable String separatorOf(FormatOptions options) {
        if ("".equals(options.get("lineSep"))) {
            throw options.invalid("lineSep", "one or more characters", "");
        }
        return options.get("lineSep");
    }

    public Records open() {
        return open(Records.MAX_LENGTH);
    }

    public Records open(SizeLimit recordLimit) {
        return separator == null
                ? new Lines(file, from, to, recordLimit)
                : new SeparatedRecords(file, separator, recordLimit);
    }
}
