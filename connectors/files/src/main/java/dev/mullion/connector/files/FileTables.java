package dev.mullion.connector.files;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Notices;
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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens {@code USING} a file format, {@code FROM 'path'} and the connector {@code filesystem}. */
public final class FileTables implements TableProvider {
    private static final Condition INVALID_OPTIONS = new Condition("INVALID_OPTIONS", "42K06");
    private static final Condition UNKNOWN_FORMAT = new Condition("UNABLE_TO_INFER_SCHEMA", "42KD9");
    private static final String CSV = "csv";
    private static final String JSON = "json";
    private static final String TEXT = "text";
    private static final String PARQUET = "parquet";
    private static final int MOST_NOTICES = 10;

    /** A server meets new files for as long as it runs. */
    private static final int MOST_REMEMBERED = 10_000;

    /** A session has one provider, and opens a table again for each query. */
    private final Set<String> told = ConcurrentHashMap.newKeySet();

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
            throw INVALID_OPTIONS.error("A table of files needs the option path.");
        }
        options.keySet().removeAll(FileTarget.WRITE_OPTIONS);
        FileSelection selection = FileSelection.takenFrom(options, settings);
        boolean recursive = selection.isRecursive();
        List<DataFile> files = spec.partitions() == null
                ? selection.list(path, listing)
                : StoredFolder.filesOf(path, spec.partitions(), spec.partitionColumns(), settings);
        String name = spec.format() == null ? formatByExtension(path, files) : spec.format();
        String shown = path.replace(TableSpec.PATH_SEPARATOR, ", ");
        Zone zone = new FormatOptions(name, options, settings).zone();
        Partitions partitions =
                spec.partitions() != null && !spec.partitionColumns().isEmpty()
                        ? Partitions.declared(requireNonNull(spec.schema()), spec.partitionColumns(), zone)
                        : Partitions.of(recursive ? List.of() : files, spec.schema(), zone);
        StructType stored = spec.schema() == null ? null : without(partitions, spec.schema());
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
        tell(format.notices(), detects ? name : null);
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
            throw INVALID_OPTIONS.error("Writing files needs a path.");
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

    /** @param detected the format of {@code FROM 'path'}, which has no place for the options that notices name */
    private void tell(List<String> notices, @Nullable String detected) {
        if (told.size() > MOST_REMEMBERED) {
            told.clear();
        }
        List<String> news = notices.stream().filter(told::add).toList();
        news.stream().limit(MOST_NOTICES).forEach(notice -> Notices.tell("%s", notice));
        if (news.size() > MOST_NOTICES) {
            Notices.tell("%d more notes like these are not shown.", news.size() - MOST_NOTICES);
        }
        if (detected != null && !news.isEmpty()) {
            Notices.tell(
                    "Options go in CREATE TEMP VIEW t USING %s OPTIONS (path '...', %s...), or in read().option().",
                    detected, detected.equals(CSV) ? "header true, inferSchema true, " : "");
        }
    }

    private static StructType without(Partitions partitions, StructType declared) {
        return new StructType(declared.fields().stream()
                .filter(field -> partitions.indexOf(field.name()) < 0)
                .toList());
    }

    /** The format that all the files' names show. A folder such as visits.parquet speaks for files that show none. */
    private static String formatByExtension(String path, List<DataFile> files) {
        String ofPath = formatOf(path.replaceFirst("/+$", ""));
        String common = files.isEmpty() ? ofPath : null;
        for (DataFile file : files) {
            String own = formatOf(file.name());
            String format = own == null ? ofPath : own;
            if (format == null) {
                throw UNKNOWN_FORMAT
                        .error(
                                "The name of %s does not end in .csv, .tsv, .txt, .json, .jsonl, .ndjson or .parquet.",
                                file.path())
                        .hint("Name the format, as in csv.`path` or USING csv, or choose files with a pattern.");
            }
            if (common != null && !common.equals(format)) {
                throw UNKNOWN_FORMAT
                        .error("%s holds both %s and %s files.", path, shown(common), shown(format))
                        .hint("Choose one kind with a pattern such as *.parquet.");
            }
            common = format;
        }
        if (common == null) {
            throw UNKNOWN_FORMAT.error("The columns are unknown, because %s holds no file.", path);
        }
        return common;
    }

    private static String shown(String format) {
        return format.equals(PARQUET) ? "Parquet" : format.toUpperCase(Locale.ROOT);
    }

    private static @Nullable String formatOf(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.endsWith(".parquet")) {
            return PARQUET;
        }
        if (lower.matches("(?s).*\\.(json|jsonl|ndjson)(\\.gz)?")) {
            return JSON;
        }
        return lower.matches("(?s).*\\.(csv|tsv|txt)(\\.gz)?") ? CSV : null;
    }
}
