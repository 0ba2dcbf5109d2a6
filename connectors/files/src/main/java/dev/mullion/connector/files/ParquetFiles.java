package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.scan.WantedKeys;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.source.Piece;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Parallel;
import dev.mullion.formats.parquet.ParquetFile;
import dev.mullion.formats.parquet.ParquetPiece;
import dev.mullion.formats.parquet.schema.SchemaMerge;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's Parquet files. Unless the columns are declared, they are those of the first file, or of all. */
final class ParquetFiles implements FileFormat {
    private static final List<String> OPTIONS =
            List.of("mergeSchema", "datetimeRebaseMode", "int96RebaseMode", "timeZone");

    private final @Nullable DataFile firstFile;
    private final @Nullable ParquetFile first;
    private final StructType schema;

    /** Those of the first file and of the files that were sampled. */
    private final Map<DataFile, ParquetFile> footers = new HashMap<>();

    ParquetFiles(String path, List<DataFile> files, @Nullable StructType declared) {
        this(path, files, declared, false, 1);
    }

    private ParquetFiles(
            String path, List<DataFile> files, @Nullable StructType declared, boolean merges, int threads) {
        firstFile = files.isEmpty() ? null : files.getFirst();
        first = firstFile == null ? null : footers.computeIfAbsent(firstFile, file -> ParquetFile.open(file.input()));
        if (declared != null) {
            schema = declared.withNullableFields();
        } else if (first != null) {
            schema = merges ? merged(first.schema(), files, threads) : first.schema();
        } else {
            throw Condition.UNABLE_TO_INFER_SCHEMA
                    .error("The columns are unknown, because %s holds no file.", path)
                    .hint("Declare the columns.");
        }
    }

    /** Files that are read under Spark's options. */
    static ParquetFiles of(
            String path,
            List<DataFile> files,
            @Nullable StructType declared,
            Map<String, String> written,
            Settings settings) {
        FormatOptions options = FormatOptions.of("Parquet", written, OPTIONS, settings);
        options.allowOnly("datetimeRebaseMode", "CORRECTED");
        options.allowOnly("int96RebaseMode", "CORRECTED");
        boolean usual = Boolean.parseBoolean(settings.values().get("spark.sql.parquet.mergeSchema"));
        return new ParquetFiles(path, files, declared, options.flag("mergeSchema", usual), settings.threads());
    }

    private static StructType merged(StructType ofFirst, List<DataFile> files, int threads) {
        List<StructType> schemas = Parallel.map(
                files, threads, file -> ParquetFile.open(file.input()).schema());
        StructType merged = ofFirst;
        for (int i = 0; i < files.size(); i++) {
            merged = new SchemaMerge(files.get(i).path().toString()).merge(merged, schemas.get(i));
        }
        return merged;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public double bytesPerRow() {
        return firstFile == null || first == null ? 1 : (double) firstFile.size() / Math.max(1, first.rowCount());
    }

    @Override
    public List<Piece> pieces(DataFile file, List<Integer> fields, List<ValueRange> ranges) {
        ParquetFile known = footers.get(file);
        return (known == null ? ParquetFile.open(file.input()) : known)
                .pieces(schema, fields, ranges).stream().<Piece>map(Rows::new).toList();
    }

    @Override
    public ColumnStatistics statistics(List<DataFile> sample, int field) {
        return ColumnStatistics.combine(sample.stream()
                .map(file -> footers.computeIfAbsent(file, unread -> ParquetFile.open(unread.input())))
                .flatMap(opened -> opened.statistics(schema.fields().get(field)).stream())
                .toList());
    }

    private record Rows(ParquetPiece piece) implements Piece {
        @Override
        public BatchReader open(int batchSize) {
            return piece.open(batchSize);
        }

        @Override
        public BatchReader open(int batchSize, List<WantedKeys> wanted) {
            return piece.narrowed(wanted).open(batchSize);
        }
    }
}
