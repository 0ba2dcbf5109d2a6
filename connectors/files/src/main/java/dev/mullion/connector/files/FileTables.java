package dev.mullion.connector.files;

import static dev.mullion.connector.files.Extensions.CSV;
import static dev.mullion.connector.files.Extensions.JSON;
import static dev.mullion.connector.files.Extensions.PARQUET;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.location.Location;
import dev.mullion.connector.files.write.FileTarget;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.csv.CsvOptions;
import dev.mullion.formats.json.JsonOptions;
import dev.mullion.formats.lines.TextPiece;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.catalog.TableProvider;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.catalog.WriteSpec;
import dev.mullion.time.Zone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Opens {@code USING} a file format, {@code FROM 'path'} and the connector {@code filesystem}. */
public final class FileTables implements TableProvider {
    private static final String TEXT = "text";

    private final FormatNotices notices = new FormatNotices();

    @Override
    public Set<String> formats() {
        return Set.of(CSV, JSON, PARQUET, TEXT, CatalogTable.HIVE_TEXT);
    }

    @Override
    public Optional<Table> open(TableSpec spec, Settings settings) {
        if (spec.format() != null && !formats().contains(spec.format())) {
            return Optional.empty();
        }
        return Optional.of(open(spec, settings, Listing::of));
    }

    @Override
    public Set<String> streamFormats() {
        return formats();
    }

    @Override
    public Table openStream(TableSpec spec, Settings settings) {
        return new FileStream(spec, settings, (part, files) -> open(part, settings, path -> files));
    }

    private FileTable open(TableSpec spec, Settings settings, Function<Location, List<DataFile>> listing) {
        Map<String, String> options = new HashMap<>(spec.options());
        String path = options.remove("path");
        if (path == null || path.isEmpty()) {
            throw Condition.INVALID_OPTIONS.error("A table of files needs the option path.");
        }
        options.keySet().removeAll(FileTarget.WRITE_OPTIONS);
        FileSelection selection = FileSelection.takenFrom(options, settings);
        boolean recursive = selection.isRecursive();
        List<DataFile> files = spec.partitions() == null
                ? selection.list(path, listing)
                : StoredFolder.filesOf(path, spec.partitions(), spec.partitionColumns(), settings);
        String name = spec.format() == null ? Extensions.formatOf(path, files) : spec.format();
        String shown = path.replace(TableSpec.PATH_SEPARATOR, ", ");
        Zone zone = new FormatOptions(name, options, settings).zone();
        Partitions partitions =
                spec.partitions() != null && !spec.partitionColumns().isEmpty()
                        ? Partitions.declared(requireNonNull(spec.schema()), spec.partitionColumns(), zone)
                        : Partitions.of(recursive ? List.of() : files, spec.schema(), zone);
        StructType stored = spec.schema() == null ? null : partitions.storedOf(spec.schema());
        boolean detects = spec.format() == null;
        FileFormat format = switch (name) {
            case CSV ->
                new CsvFiles(
                        files, detects ? CsvOptions.detecting(settings) : CsvOptions.of(options, settings), stored);
            case JSON ->
                detects
                        ? JsonFiles.detected(files, settings)
                        : JsonFiles.of(files, JsonOptions.of(options, settings), stored);
            case CatalogTable.HIVE_TEXT -> HiveTextFiles.of(options, stored, settings);
            case TEXT -> TextFiles.of(TextPiece.options(options, settings), stored);
            default -> ParquetFiles.of(shown, files, stored, options, settings);
        };
        notices.tell(format.notices(), detects ? name : null);
        return new FileTable(
                name + " " + shown, files, format, partitions, List.of(spec, settings), settings.threads());
    }

    @Override
    public Optional<TargetTable> create(WriteSpec spec, Settings settings) {
        if (!FileTarget.FORMATS.contains(spec.format())) {
            return Optional.empty();
        }
        String path = spec.options().getOrDefault("path", "");
        if (path.isEmpty()) {
            throw Condition.INVALID_OPTIONS.error("Writing files needs a path.");
        }
        return Optional.of(FileTarget.of(spec, Listing.targetOf(Location.of(path, settings)), settings));
    }

    @Override
    public Set<String> connectors() {
        return Set.of(FilesystemTable.CONNECTOR);
    }

    @Override
    public Optional<ConnectorTable> declare(ConnectorSpec spec, Settings settings) {
        return connectors().contains(spec.connector())
                ? Optional.of(new FilesystemTable(spec, settings))
                : Optional.empty();
    }
}
