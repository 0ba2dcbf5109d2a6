package dev.mullion.formats;

import java.util.stream.Stream;

/**
 * Parquet and Kafka log through SLF4J, which complains if the program has no back end for it. Bringing one would displace the
 * program's own, so SLF4J is asked to be silent instead, and only if there is none.
 */
public final class LibraryLogs {
    private static final String VERBOSITY = "slf4j.internal.verbosity";

    static {
        boolean hasBackEnd = Stream.of(
                        "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
                        "org/slf4j/impl/StaticLoggerBinder.class")
                .anyMatch(name -> LibraryLogs.class.getClassLoader().getResource(name) != null);
        if (!hasBackEnd) {
            System.getProperties().putIfAbsent(VERBOSITY, "ERROR");
        }
    }

    private LibraryLogs() {}

    /** Each way into the engine calls this before a library can log. The work is done once, as the class loads. */
    public static void prepare() {}
}
