package dev.mullion.connector.files;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.setting.Settings;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.write.FileTarget;
import dev.mullion.connector.files.write.TableWrite;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.catalog.TargetTable;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Serves the catalog's statements with the folders of their tables. */
public final class StoredFiles implements TableFiles {
    @Override
    public boolean isFileFormat(String format) {
        return FileTarget.FORMATS.contains(format);
    }

    @Override
    public boolean isWriteOption(String option) {
        return FileTarget.WRITE_OPTIONS.contains(option);
    }

    @Override
    public Path pathOf(String location) {
        return StoredFolder.pathOf(location);
    }

    @Override
    public Path pathOf(String location, Settings settings) {
        return StoredFolder.pathOf(location, settings);
    }

    @Override
    public boolean holds(Path folder, String fileUri) {
        URI uri = URI.create(fileUri);
        Path file = uri.getScheme().equals("file")
                ? Path.of(uri).normalize()
                : pathOf(uri.getScheme() + "://" + Objects.toString(uri.getAuthority(), "") + uri.getPath());
        return file.startsWith(folder);
    }

    @Override
    public List<Path> filesAt(String location, Settings settings) {
        return Listing.of(Location.of(location, settings)).stream()
                .map(DataFile::path)
                .toList();
    }

    @Override
    public Folder folderOf(CatalogTable table, Settings settings) {
        return new StoredFolder(
                pathOf(requireNonNull(table.storage().location()), settings), table.partitionColumns(), settings);
    }

    @Override
    public TargetTable guarding(TargetTable write, CatalogTable table, Settings settings) {
        return TableWrite.guarding(write, table, settings);
    }
}
