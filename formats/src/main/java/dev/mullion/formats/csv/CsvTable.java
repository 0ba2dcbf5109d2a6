package dev.mullion.formats.csv;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.Parallel;
import dev.mullion.formats.Sampling;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.formats.lines.TextWindow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CSV files that have the same columns. The first file that is not empty gives the delimiter and the names. */
public final class CsvTable {
    private static final long PIECE_SIZE = 16 << 20;

    /** How many records of a large file may show that it cannot be cut at line breaks. */
    private static final int RECORDS_BEFORE_CUTTING = 1000;

    private final CsvOptions options;
    private final @Nullable FileHead first;
    private final List<String> notices = new ArrayList<>();

    /** Those of the files that the table was opened with, where people may have put rows around the data. */
    private final Map<InputFile, Extent> extents = new HashMap<>();

    /** One for each field of a record. */
    private List<Column> columns = List.of();

    /** The columns from here on have no name and no value, and are no part of the schema. */
    private int width;

    /** The position in the schema of the column for malformed records, or -1. */
    private int corruptAt = -1;

    private record Extent(FileHead head, Footer footer) {}

    private CsvTable(CsvOptions options, @Nullable FileHead first) {
        this.options = options;
        this.first = first;
    }

    /** Reads as much of the files as is needed to know their columns, unless {@code schema} declares those. */
    public static CsvTable open(List<? extends InputFile> files, CsvOptions written, @Nullable StructType schema) {
        CsvOptions options = written.forSchema(schema);
        FileHead first = files.stream()
                .map(file -> FileHead.of(new TextFile(file, options.encoding()), options, null))
                .filter(head -> head.width() > 0)
                .findFirst()
                .orElse(null);
        CsvTable table = new CsvTable(options, first);
        List<InputFile> tidied = files.stream()
                .filter(file -> options.tidies(new TextFile(file, options.encoding())))
                .map(InputFile.class::cast)
                .toList();
        Iterator<Extent> extents =
                Parallel.map(tidied, options.threads(), table::extent).iterator();
        for (InputFile file : tidied) {
            Extent extent = extents.next();
            table.extents.put(file, extent);
            table.notices.addAll(extent.head().shape().notices());
            table.notices.addAll(extent.footer().notices());
        }
        if (schema != null) {
            table.declare(schema);
        } else if (first != null) {
            table.infer(first, files);
        } else {
            throw Condition.UNABLE_TO_INFER_SCHEMA
                    .error(
                            "The columns are unknown, because %s.",
                            files.size() == 1 ? files.getFirst().name() + " is empty" : "no CSV file has a line")
                    .hint("Declare the columns.");
        }
        return table;
    }

    /** The columns, all nullable. */
    public StructType schema() {
        List<Field> fields = new ArrayList<>();
        columns.subList(0, width).forEach(column -> fields.add(new Field(column.name(), column.type(), true)));
        if (corruptAt >= 0) {
            fields.add(corruptAt, new Field(CorruptRecords.columnName(options.written()), ScalarType.STRING, true));
        }
        return new StructType(fields);
    }

    /** What the user should know of the guesses that were made. */
    public List<String> notices() {
        return List.copyOf(notices);
    }

    /** The options under which a table that is given {@link #schema} reads the files as this one does. */
    public Map<String, String> findings() {
        return options.infersLayout() && first != null
                ? options.findings(first.shape().dialect(), Columns.spellings(columns.subList(0, width), options))
                : Map.of();
    }

    /**
     * Cuts one of the files into pieces, in the order of its rows.
     *
     * @param wanted the distinct positions in the schema of the fields to read
     */
    public List<CsvPiece> pieces(InputFile file, List<Integer> wanted) {
        return pieces(file, wanted, PIECE_SIZE);
    }

    List<CsvPiece> pieces(InputFile file, List<Integer> wanted, long pieceSize) {
        Extent known = extents.get(file);
        Extent extent = known == null ? extent(file) : known;
        FileHead head = extent.head();
        if (head.width() == 0) {
            return List.of();
        }
        if (first != null) {
            head.requireHeaderOf(first);
        }
        if (!options.enforcesSchema()) {
            head.requireNames(
                    columns.subList(0, width).stream().map(Column::name).toList());
        }
        CsvPiece.Scan scan = new CsvPiece.Scan(
                head.file(),
                format(head),
                Selection.of(wanted, corruptAt, width, columns.size()),
                head.dataStart(),
                (int) Math.min(TextWindow.USUAL_SIZE, pieceSize));
        long end = extent.footer().start();
        long length = Math.min(end, head.file().length()) - head.dataStart();
        long count = length > pieceSize && canCut(head) ? Math.ceilDiv(length, pieceSize) : 1;
        long size = length / count;
        List<CsvPiece> pieces = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            long start = head.dataStart() + i * size;
            pieces.add(new CsvPiece(scan, start, i == count - 1 ? end : start + size));
        }
        return pieces;
    }

    private Extent extent(InputFile file) {
        FileHead head = first != null && first.file().file().equals(file)
                ? first
                : FileHead.of(new TextFile(file, options.encoding()), options, first == null ? null : first.shape());
        return new Extent(head, Footer.of(head, options));
    }

    private CsvFormat format(FileHead head) {
        return new CsvFormat(
                head.shape().dialect(),
                columns,
                options.mode(corruptAt >= 0),
                options.nullValue(),
                options.keepsEmptyText(),
                options.zone());
    }

    private static boolean canCut(FileHead head) {
        Dialect dialect = head.shape().dialect();
        return head.file().isSeekable()
                && switch (dialect.lines()) {
                    case ONE -> true;
                    case MANY -> false;
                    case UNSTATED ->
                        Sample.of(head.file(), dialect, head.dataStart(), 1, RECORDS_BEFORE_CUTTING).rows().stream()
                                .noneMatch(Sample.Row::spansLines);
                };
    }

    private void declare(StructType schema) {
        corruptAt = options.infersLayout() ? -1 : CorruptRecords.indexIn(schema, options.written());
        List<Field> stored = new ArrayList<>(schema.fields());
        if (corruptAt >= 0) {
            stored.remove(corruptAt);
        }
        if (first != null && stored.size() > Sample.MAX_COLUMNS) {
            throw CsvErrors.tooWide(first.file(), stored.size(), Sample.MAX_COLUMNS);
        }
        columns = Columns.declared(stored, options);
        width = columns.size();
        if (options.infersLayout() && first != null && first.namedWidth() <= width) {
            IntStream.range(width, first.width()).forEach(field -> columns.add(Column.text("_c" + field)));
        }
    }

    private void infer(FileHead head, List<? extends InputFile> files) {
        columns = Columns.named(head, options);
        width = columns.size();
        int named = options.tidies(head.file()) ? head.namedWidth() : width;
        if (!options.infersTypes() && named == width) {
            return;
        }
        List<Integer> fields = IntStream.range(options.infersTypes() ? 0 : named, width)
                .boxed()
                .toList();
        Inference inference = options.samples()
                ? Inference.ofFirstRows(
                        format(head),
                        files.stream()
                                .flatMap(file -> pieces(file, fields, Long.MAX_VALUE).stream())
                                .iterator(),
                        Sampling.rowsOf(files),
                        options)
                : null;
        if (inference == null || inference.hasRivalDates()) {
            List<CsvPiece> all = files.stream()
                    .flatMap(file -> pieces(file, fields).stream())
                    .toList();
            inference = Inference.ofAllRows(format(head), all, options);
        }
        if (options.infersTypes()) {
            columns = inference.columns(notice -> notices.add(head.file().name() + ": " + notice));
        }
        while (width > named && inference.isEmpty(width - 1)) {
            width--;
        }
    }
}
