package dev.mullion.cli.shell;

import dev.mullion.planner.catalog.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.impl.history.DefaultHistory;

/** Earlier statements, in a file that only its owner may read. Those that may hold a secret are not written to it. */
final class PrivateHistory extends DefaultHistory {
    @Override
    public void attach(LineReader reader) {
        try {
            Files.createFile(
                    (Path) reader.getVariable(LineReader.HISTORY_FILE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (IOException existsOrUnwritable) {
            // The shell works without the file too.
        }
        super.attach(reader);
    }

    @Override
    public boolean isPersistable(History.Entry entry) {
        return !Secrets.mayBeIn(entry.line());
    }
}
