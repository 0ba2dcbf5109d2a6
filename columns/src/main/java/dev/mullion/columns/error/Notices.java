package dev.mullion.columns.error;

import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a user should learn although nothing has failed. Notices are warnings of the platform logger {@code dev.mullion},
 * which writes to standard error unless the program has bridged it to its own log.
 */
public final class Notices {
    private static final List<Consumer<String>> LISTENERS = new CopyOnWriteArrayList<>();

    /** Ends a diversion. */
    public interface Diversion extends AutoCloseable {
        @Override
        void close();
    }

    private Notices() {}

    @FormatMethod
    public static void tell(String format, @Nullable Object... arguments) {
        String notice = String.format(Locale.ROOT, format, arguments);
        if (LISTENERS.isEmpty()) {
            System.getLogger("dev.mullion").log(System.Logger.Level.WARNING, notice);
        }
        LISTENERS.forEach(listener -> listener.accept(notice));
    }

    /** Gives the notices of the whole process to the listener instead of the log. Any thread may call it. */
    public static Diversion divert(Consumer<String> listener) {
        LISTENERS.add(listener);
        return () -> LISTENERS.remove(listener);
    }
}
