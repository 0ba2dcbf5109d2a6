package dev.mullion.connector.files.write;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Ids;
import dev.mullion.connector.files.location.Location;
import dev.mullion.engine.sink.StagedWrite;
import dev.mullion.engine.sink.WritableTable;
import dev.mullion.engine.sink.WriteId;
import dev.mullion.formats.FormatOptions;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.WriteSpec;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A checked write to a folder or a file. Each job that runs it has an id of its own.
 *
 * @param writes takes what {@link #once} was given, or null
 */
public record FileTarget(String description, boolean isIgnored, Function<@Nullable WriteId, StagedWrite> writes)
        implements WritableTable {
    public static final Set<String> FORMATS = Set.of("csv", "json", "parquet", "text", CatalogTable.HIVE_TEXT);

    /** The options, in lower case, that mean nothing to a reader. A view may have them for its INSERTs. */
    public static final Set<String> WRITE_OPTIONS =
            Set.of("compression", "codec", "maxrecordsperfile", "partitionoverwritemode", "quoteall", "escapequotes");

    /** Those that choose the files to read, and so mean nothing to a write. */
    public static final Set<String> READ_OPTIONS = Set.of(
            "recursivefilelookup",
            "pathglobfilter",
            "basepath",
            "modifiedbefore",
            "modifiedafter",
            "ignorecorruptfiles",
            "ignoremissingfiles");

    private static final String MAX_ROWS = "spark.sql.files.maxRecordsPerFile";
    private static final long MOST_MEMORY = 64 << 20;

    /** The spec's format is one of {@link #FORMATS}, and {@code path} is what its option of that name stands for. */
    public static FileTarget of(WriteSpec spec, Path path, Settings settings) {
        FormatOptions all = new FormatOptions(spec.format(), spec.options(), settings);
        Map<String, String> ofFormat = new HashMap<>(spec.options());
        ofFormat.keySet().removeAll(Set.of("path", "singlefile", "maxrecordsperfile", "partitionoverwritemode"));
        ofFormat.keySet().removeAll(READ_OPTIONS);
        Function<StructType, Encoding> encodings = schema -> Encodings.of(spec.format(), schema, ofFormat, settings);
        Path absolute = path.toAbsolutePath();
        try {
            boolean single = all.flag("singleFile", false);
            if (!single || !spec.format().equals("csv")) {
                requireDistinct(spec.schema().names(), settings);
            }
            boolean isTaken = Targets.isTaken(absolute);
            if (isTaken && spec.mode() == SaveMode.ERROR_IF_EXISTS) {
                throw Targets.exists(absolute);
            }
            return new FileTarget(
                    spec.format() + " " + path,
                    isTaken && spec.mode() == SaveMode.IGNORE,
                    single ? toFile(spec, absolute, encodings) : toFolder(spec, absolute, all, encodings));
        } catch (IOException e) {
            throw Disk.failure(path, e);
        }
    }

    @Override
    public Accepts accepts() {
        return Accepts.APPENDS;
    }

    @Override
    public List<Stage> stages(Input input) {
        return writes.apply(null).stages(input);
    }

    @Override
    public WritableTable once(WriteId id) {
        return new FileTarget(description, isIgnored, none -> writes.apply(id));
    }

    private static Function<@Nullable WriteId, StagedWrite> toFolder(
            WriteSpec spec, Path folder, FormatOptions options, Function<StructType, Encoding> encodings)
            throws IOException {
        Settings settings = options.settings();
        requireDistinct(spec.partitionColumns(), settings);
        Partitioning partitioning = Partitioning.of(spec.schema(), spec.partitionColumns(), settings);
        Encoding encoding = encodings.apply(partitioning.stored());
        Encoding ofEmpty =
                encoding.holdsSchema() || partitioning.keys().isEmpty() ? encodings.apply(partitioning.asRead()) : null;
        String overwriteMode = options.get("partitionOverwriteMode");
        boolean dynamic = overwriteMode == null
                ? spec.dynamicOverwrite()
                : WriteSpec.isDynamic("partitionOverwriteMode", overwriteMode);
        FolderWrite.Replacing replacing = new FolderWrite.Replacing(
                spec.mode(),
                PartitionNames.folders(partitioning.names(), spec.staticPartitions()),
                dynamic && spec.staticPartitions().size() < partitioning.keys().size());
        if (spec.mode() != SaveMode.IGNORE && Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException("it is a file, and a table's files go into a folder");
        }
        if (spec.mode() == SaveMode.OVERWRITE
                && !replacing.dynamic()
                && replacing.under().isEmpty()) {
            Targets.requireReplaceable(folder);
        }
        long maxRows = maxRows(options);
        long memory = Math.min(MOST_MEMORY, Runtime.getRuntime().maxMemory() / (12L * settings.threads()));
        return once -> new FolderWrite(
                Location.of(folder), Ids.next(), partitioning, encoding, ofEmpty, replacing, maxRows, memory, once);
    }

    private static Function<@Nullable WriteId, StagedWrite> toFile(
            WriteSpec spec, Path file, Function<StructType, Encoding> encodings) throws IOException {
        if (!spec.partitionColumns().isEmpty() || spec.mode() == SaveMode.APPEND) {
            throw Condition.UNSUPPORTED_FEATURE.error("A single file can be neither partitioned nor appended to.");
        }
        boolean exists = Files.exists(file);
        if (exists && !Files.isRegularFile(file)) {
            throw new IOException("it is a folder or a device, not a file");
        }
        if (exists && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        Location real = Location.of(exists ? file.toRealPath() : file);
        Encoding encoding = encodings.apply(spec.schema());
        Encoding ofParts = encoding.forJoining();
        return neverAppended -> new SingleFileWrite(real, Ids.next(), encoding, ofParts);
    }

    private static long maxRows(FormatOptions options) {
        String text = options.get(
                        "maxRecordsPerFile", options.settings().values().getOrDefault(MAX_ROWS, "0"))
                .strip();
        if (!text.matches("-?\\d{1,18}")) {
            throw options.invalid("maxRecordsPerFile", "a whole number", text);
        }
        return Long.parseLong(text) > 0 ? Long.parseLong(text) : Long.MAX_VALUE;
    }

    private static void requireDistinct(List<String> names, Settings settings) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(settings.caseSensitive() ? name : name.toLowerCase(Locale.ROOT))) {
                throw Condition.COLUMN_ALREADY_EXISTS
                        .error("The files would have two columns named %s.", name)
                        .hint("Give one of them another name.");
            }
        }
    }
}
