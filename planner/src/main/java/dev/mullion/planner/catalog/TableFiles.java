package dev.mullion.planner.catalog;

import dev.mullion.columns.setting.Settings;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What statements need of the connector that keeps tables in folders. It is found by {@link ServiceLoader}. */
public interface TableFiles {
    static TableFiles get() {
        final class Loaded {
            static final TableFiles ONE = ServiceLoader.load(TableFiles.class, TableFiles.class.getClassLoader())
                    .findFirst()
                    .orElseThrow();
        }
        return Loaded.ONE;
    }

    /** Whether a table of the format is a folder of files. */
    boolean isFileFormat(String format);

    /** Whether the option, in lower case, means nothing to a reader. */
    boolean isWriteOption(String option);

    /** The absolute path that a location stands for. One that is not {@link #isLocal} can only be compared and shown. */
    Path pathOf(String location);

    /** The same path, with the settings that open it. */
    Path pathOf(String location, Settings settings);

    static boolean isLocal(Path path) {
        return path.getFileSystem() == FileSystems.getDefault();
    }

    /** Whether one of a table's input files lies at or below the folder. */
    boolean holds(Path folder, String fileUri);

    /** The files that a file, a folder or a pattern stands for, which must be there. */
    List<Path> filesAt(String location, Settings settings);

    /** The folder of a table that has a location. */
    Folder folderOf(CatalogTable table, Settings settings);

    /** The write, made to commit only while the table is unchanged, and to tell its store of new partitions. */
    TargetTable guarding(TargetTable write, CatalogTable table, Settings settings);

    /** A table's folder, and the changes to it that move no rows. Each takes effect as a whole or not at all. */
    interface Folder {
        /** Looks at the folder as it is between two commits. */
        <T> T reading(Supplier<T> work);

        boolean hasFiles();

        /** The partitions that have folders. A table without partition columns is one partition. */
        List<Partition> partitions();

        /** The partition of these values, in the folder where a write would put it. */
        Partition partition(List<@Nullable String> values);

        /** Such as {@code year=2024/month=2}. */
        String nameOf(Partition partition);

        void makeFolders(List<Partition> partitions);

        /** Moves a partition's folder to the place of another, which must hold nothing. */
        void move(Partition from, Partition to);

        /** Removes the partitions' files, and unless {@code keepsFolders} their folders too. */
        void remove(List<Partition> partitions, boolean keepsFolders);

        /**
         * Copies files into a partition, under names that no other write has.
         *
         * @param guard runs the commit, once the copies are made
         */
        void load(List<Path> files, Partition partition, boolean overwrite, Consumer<Runnable> guard);
    }
}
