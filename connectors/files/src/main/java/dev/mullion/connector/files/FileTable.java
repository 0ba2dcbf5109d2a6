package dev.mullion.connector.files;

import dev.mullion.columns.scan.ColumnStatistics;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.connector.files.location.Requests;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.formats.Parallel;
import dev.mullion.planner.catalog.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files that one listing found. Partition columns follow the stored ones, or replace one of the same name. */
final class FileTable implements ReadableTable {
    /** Small files are joined into pieces of about this size. */
    private static final long JOINED_SIZE = 8 << 20;

    /** What opening a file costs, as a number of bytes read. */
    private static final long OPENING_COST = 128 << 10;

    /** Statistics come from so many files at most, which are spread evenly from the first to the last. */
    private static final int SAMPLED_FILES = 8;

    private final String description;
    private final List<DataFile> files;
    private final FileFormat format;
    private final Partitions partitions;
    private final Object reading;
    private final int threads;
    private final StructType schema;
    private final int storedWidth;
    private final boolean hasFileColumns;

    /** @param reading equals that of another table only if both make the same rows of the same files */
    FileTable(
            String description,
            List<DataFile> files,
            FileFormat format,
            Partitions partitions,
            Object reading,
            int threads) {
        this(description, files, format, partitions, reading, threads, false);
    }

    private FileTable(
            String description,
            List<DataFile> files,
            FileFormat format,
            Partitions partitions,
            Object reading,
            int threads,
            boolean hasFileColumns) {
        this.threads = threads;
        this.hasFileColumns = hasFileColumns;
        this.description = description;
        this.files = files;
        this.format = format;
        this.partitions = partitions;
        this.reading = reading;
        List<Field> fields = new ArrayList<>();
        for (Field stored : format.schema().fields()) {
            int column = partitions.indexOf(stored.name());
            fields.add(column < 0 ? stored : partitions.fields().get(column));
        }
        storedWidth = fields.size();
        partitions.fields().stream().filter(field -> !fields.contains(field)).forEachOrdered(fields::add);
        fields.addAll(hasFileColumns ? FILE_COLUMNS : List.of());
        schema = new StructType(fields);
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public List<String> partitionColumns() {
        return partitions.fields().stream().map(Field::name).toList();
    }

    @Override
    public Object identity() {
        return List.of(reading, files);
    }

    @Override
    public Optional<Table> withFileColumns() {
        return Optional.of(new FileTable(description, files, format, partitions, reading, threads, true));
    }

    @Override
    public Map<String, String> inferredOptions() {
        return format.inferredOptions();
    }

    @Override
    public long estimatedRows() {
        return Math.round(files.stream().mapToLong(DataFile::size).sum() / format.bytesPerRow());
    }

    @Override
    public ColumnStatistics statistics(int field) {
        int column = partitionOf(field);
        if (column >= 0) {
            return new ColumnStatistics(
                    (double) files.stream()
                            .map(file -> file.folders().get(column))
                            .distinct()
                            .count(),
                    Double.NaN,
                    Double.NaN);
        }
        if (!isStored(field)) {
            return ColumnStatistics.UNKNOWN;
        }
        int count = Math.min(files.size(), SAMPLED_FILES);
        return format.statistics(
                IntStream.range(0, count)
                        .mapToObj(i -> files.get((int) ((files.size() - 1L) * i / Math.max(1, count - 1))))
                        .toList(),
                field);
    }

    @Override
    public Table keepingPartitions(List<Integer> fields, Function<Batch, int[]> select) {
        if (files.isEmpty()) {
            return this;
        }
        Vector[] values = fields.stream()
                .map(field -> Values.toVector(
                        schema.fields().get(field).type(),
                        files.stream()
                                .<@Nullable Object>map(file -> partitions.value(file, partitionOf(field)))
                                .toList()))
                .toArray(Vector[]::new);
        List<DataFile> kept = IntStream.of(select.apply(new Batch(files.size(), values)))
                .mapToObj(files::get)
                .toList();
        return kept.size() == files.size()
                ? this
                : new FileTable(
                        "%s (%d of %d files)".formatted(description, kept.size(), files.size()),
                        kept,
                        format,
                        partitions,
                        reading,
                        threads,
                        hasFileColumns);
    }

    @Override
    public List<Piece> pieces(List<Integer> fields, List<ValueRange> ranges) {
        List<Integer> stored = fields.stream().filter(this::isStored).distinct().toList();
        List<ValueRange> storedRanges =
                ranges.stream().filter(range -> isStored(range.field())).toList();
        List<Piece> pieces = new ArrayList<>();
        List<Piece> small = new ArrayList<>();
        long smallSize = 0;
        List<DataFile> wanted = files.stream()
                .filter(file -> ranges.stream().allMatch(range -> mayMatch(file, range)))
                .toList();
        Function<DataFile, List<Piece>> cut = file -> format.pieces(file, stored, storedRanges);
        boolean areRemote = wanted.stream().anyMatch(file -> RemotePath.isRemote(file.path()));
        Iterator<List<Piece>> ofFiles =
                (areRemote ? Requests.map(true, wanted, cut) : Parallel.map(wanted, threads, cut)).iterator();
        for (DataFile file : wanted) {
            List<Piece> ofFile = arranged(ofFiles.next(), file, fields, stored);
            smallSize += file.size() + OPENING_COST;
            if (smallSize > JOINED_SIZE) {
                flush(small, pieces);
                smallSize = file.size() + OPENING_COST;
            }
            (smallSize > JOINED_SIZE ? pieces : small).addAll(ofFile);
        }
        flush(small, pieces);
        return pieces;
    }

    private static void flush(List<Piece> small, List<Piece> pieces) {
        if (!small.isEmpty()) {
            pieces.add(small.size() == 1 ? small.getFirst() : new JoinedPiece(List.copyOf(small)));
            small.clear();
        }
    }

    private List<Piece> arranged(List<Piece> pieces, DataFile file, List<Integer> fields, List<Integer> stored) {
        if (fields.equals(stored)) {
            return pieces;
        }
        List<ArrangedPiece.Constant> constants = new ArrayList<>();
        int[] order = new int[fields.size()];
        for (int i = 0; i < order.length; i++) {
            int field = fields.get(i);
            order[i] = isStored(field) ? stored.indexOf(field) : stored.size() + constants.size();
            if (!isStored(field)) {
                constants.add(
                        new ArrangedPiece.Constant(schema.fields().get(field).type(), constant(file, field)));
            }
        }
        return pieces.stream()
                .<Piece>map(piece -> new ArrangedPiece(piece, constants, order))
                .toList();
    }

    /** The value of a field that is the same throughout a file. */
    private @Nullable Object constant(DataFile file, int field) {
        int column = partitionOf(field);
        if (column >= 0) {
            return partitions.value(file, column);
        }
        return schema.fields().get(field).equals(FILE_URI) ? file.uri().toString() : file.metadata();
    }

    private boolean isStored(int field) {
        return field < storedWidth && partitionOf(field) < 0;
    }

    private boolean mayMatch(DataFile file, ValueRange range) {
        int column = partitionOf(range.field());
        return column < 0 || partitions.mayMatch(file, column, range);
    }

    private int partitionOf(int field) {
        return partitions.indexOf(schema.fields().get(field).name());
    }

    @Override
    public List<String> inputFiles() {
        return files.stream().map(file -> file.uri().toString()).toList();
    }
}
