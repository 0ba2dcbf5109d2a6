package dev.mullion.connector.files.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.mullion.columns.error.Condition;
import dev.mullion.connector.files.StoredFolder;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Staging;
import dev.mullion.connector.files.commit.TableLock;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.planner.catalog.Database;
import dev.mullion.planner.catalog.QualifiedName;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** Where everything lies in a warehouse. */
record Places(Path root) {
    /** In a managed table's folder, this file holds the table's id. No other folder is ever moved or removed. */
    static final String OWNER = ".mullion.table";

    private static final int LONGEST_NAME = 240;

    /** A warehouse changes by renaming folders under a file lock, so it must be on a disk. */
    static Path local(String location, String use) {
        Path path = StoredFolder.pathOf(location);
        if (RemotePath.isRemote(path)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s must be a local folder, not %s.", use, path)
                    .hint("Give each table a LOCATION there, or use a Hive Metastore.");
        }
        return path;
    }

    Path metadata() {
        return root.resolve(".mullion");
    }

    Path databases() {
        return metadata().resolve("databases");
    }

    /** The folder of all that is known of a database. */
    Path about(String database) {
        return databases().resolve(escape(database));
    }

    Path databaseEntry(String database) {
        return about(database).resolve("database");
    }

    Path tables(String database) {
        return about(database).resolve("tables");
    }

    Path tableEntry(QualifiedName name) {
        return tables(name.database()).resolve(escape(name.name()));
    }

    Path functions(String database) {
        return about(database).resolve("functions");
    }

    Path functionEntry(QualifiedName name) {
        return functions(name.database()).resolve(escape(name.name()));
    }

    /** The folder for the tables of a database that names none. */
    Path usualFolder(String database) {
        return database.equals(Database.DEFAULT) ? root : root.resolve(escape(database) + ".db");
    }

    /** The names of the entries in a folder, sorted. */
    static List<String> namesIn(Path folder) throws IOException {
        return !Files.isDirectory(folder)
                ? List.of()
                : Disk.children(folder).stream()
                        .map(entry -> String.valueOf(entry.getFileName()))
                        .filter(name -> name.matches("[a-z0-9_%A-F]+"))
                        .map(name -> URLDecoder.decode(name, UTF_8))
                        .sorted()
                        .toList();
    }

    /** A name as one step of a path, which is the same on every system and never means anything else. */
    static String escape(String name) {
        StringBuilder text = new StringBuilder();
        for (byte code : name.getBytes(UTF_8)) {
            if ((code >= 'a' && code <= 'z') || (code >= '0' && code <= '9') || code == '_') {
                text.append((char) code);
            } else {
                text.append('%').append(HexFormat.of().withUpperCase().toHexDigits(code));
            }
        }
        // No entry has the name %, so what cannot be stored is never found.
        return text.isEmpty() || text.length() > LONGEST_NAME ? "%" : text.toString();
    }

    static void requireStorable(String name) {
        if (escape(name).equals("%")) {
            throw Condition.INVALID_SCHEMA_OR_RELATION_NAME.error(
                    "A name has 1 to %d characters, where each byte other than a-z, 0-9 and _ counts as three.",
                    LONGEST_NAME);
        }
    }

    /** Whether nothing is there, or only a folder with what an unfinished write has left. */
    static boolean isVacant(Path path) throws IOException {
        return !Files.exists(path, NOFOLLOW_LINKS)
                || (Files.isDirectory(path, NOFOLLOW_LINKS)
                        && Disk.children(path).stream()
                                .map(child -> String.valueOf(child.getFileName()))
                                .allMatch(
                                        name -> name.equals(TableLock.FILE) || name.startsWith(Staging.WRITE_PREFIX)));
    }
}
