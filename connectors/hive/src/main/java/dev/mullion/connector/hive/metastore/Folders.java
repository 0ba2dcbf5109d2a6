package dev.mullion.connector.hive.metastore;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.catalog.TableFiles;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The little that is done to folders here. The server makes, moves and deletes those of managed tables. */
final class Folders {
    private Folders() {}

    /** Returns whether nothing is there any more. */
    static boolean removeIfEmpty(Path folder) {
        try {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(folder);
            }
            return !Files.exists(folder, LinkOption.NOFOLLOW_LINKS);
        } catch (DirectoryNotEmptyException filled) {
            return false;
        } catch (IOException e) {
            throw Condition.TASK_WRITE_FAILED
                    .error("The folder %s cannot be removed: %s", folder, e)
                    .causedBy(e);
        }
    }

    /** Whether the path lies at or below the folder, as it is written or through links. */
    static boolean holds(Path folder, Path path) {
        try {
            return path.startsWith(folder)
                    || (TableFiles.isLocal(folder)
                            && TableFiles.isLocal(path)
                            && Files.exists(folder)
                            && Files.exists(path)
                            && path.toRealPath().startsWith(folder.toRealPath()));
        } catch (IOException e) {
            throw Condition.LOCATION_ALREADY_EXISTS
                    .error("Whether %s lies in %s cannot be told: %s", path, folder, e)
                    .causedBy(e);
        }
    }
}
