package dev.mullion.connector.files.write;

import dev.mullion.connector.files.commit.Staging;
import dev.mullion.connector.files.location.Location;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sink.StagedWrite;
import dev.mullion.engine.sink.WriteId;
import dev.mullion.planner.catalog.SaveMode;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One write to a table's folder.
 *
 * @param location absolute
 * @param ofEmpty for the file that keeps the columns of a table without rows; null if it would tell nothing
 * @param memory the bytes of rows that one writer may collect, and again of encoded rows
 * @param once null unless the write may have been committed before
 */
record FolderWrite(
        Location location,
        String id,
        Partitioning partitioning,
        Encoding encoding,
        @Nullable Encoding ofEmpty,
        Replacing replacing,
        long maxRows,
        long memory,
        @Nullable WriteId once)
        implements StagedWrite {
    /**
     * What becomes of the files that are there.
     *
     * @param under the folders, each with its slash, below which an overwrite removes everything
     * @param dynamic whether an overwrite removes only the partitions that get rows
     */
    record Replacing(SaveMode mode, String under, boolean dynamic) implements Serializable {}

    Path folder() {
        return location.path();
    }

    Path staging() {
        return folder().resolve(Staging.WRITE_PREFIX + id);
    }

    String fileName(int instance, int number) {
        String counter = partitioning.keys().isEmpty() ? "-c" : ".c";
        return String.format(Locale.ROOT, "part-%05d-%s%s%03d%s", instance, id, counter, number, encoding.extension());
    }

    @Override
    public Writer newWriter(OperatorContext context) {
        return new FolderWriter(this, context);
    }

    @Override
    public Committer newCommitter() {
        return FolderCommitter.open(this, true);
    }
}
