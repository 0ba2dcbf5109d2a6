package dev.mullion.connector.files.datastream;

import dev.mullion.engine.checkpoint.Folders;

/** A local folder, as a path or a {@code file:} URI. It stands in for Flink's class; {@link FileSink} takes Java's too. */
public record Path(String location) {
    java.nio.file.Path toLocal() {
        return Folders.local(location, "A FileSink writes in");
    }
}
