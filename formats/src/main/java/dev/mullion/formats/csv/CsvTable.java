package dev.mullion.formats.csv;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.lines.TextFile;
import dev.mullion.formats.lines.TextWindow;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CSV files that have the same columns. The first file that is not empty stands for the layout of all. */
public final class CsvTable {
    private static final long PIECE_SIZE = 16 << 20;

    /** How many records of a large file may show that it cannot be cut at line breaks. */
    private static final int RECORDS_BEFORE_CUTTING = 1000;

    private final CsvOptions options;
    private final Shape shape;
    private final @Nullable FileHead first;
    private final CsvFormat format;

    private CsvTable(CsvOptions options, Shape shape, @Nullable FileHead first, List<Column> columns) {
        this.options = options;
        this.shape = shape;
        this.first = first;
        format = new CsvFormat(
                shape.dialect(),
                columns,
                options.mode(),
                options.nullValue(),
                options.keepsEmptyText(),
                options.zone());
    }

    /** Reads as much of the files as is needed to know their columns, unless {@code schema} declares those. */
    public static CsvTable open(List<? extends InputFile> files, CsvOptions options, @Nullable StructType schema) {
        String encoding = options.encoding();
        Shape stated = new Shape(options.dialect(), 0, options.header());
        for (InputFile file : files) {
            TextFile text = new TextFile(file, encoding);
            Shape shape = schema == null && options.detectsDelimiter() ? ShapeDetector.detect(text, options) : stated;
            FileHead head = FileHead.of(text, shape);
            if (head.width() > 0) {
                List<Column> columns =
                        schema == null ? Columns.named(head, options) : Columns.declared(schema, options);
                CsvTable table = new CsvTable(options, shape, head, columns);
                return schema == null && (options.inferSchema() || options.detectsAll()) ? table.typed(files) : table;
            }
        }
        if (schema == null) {
            throw new Condition("UNABLE_TO_INFER_SCHEMA", "42KD9")
                    .error(
                            "The columns are unknown, because %s.",
                            files.size() == 1 ? files.getFirst().name() + " is empty" : "no CSV file has a line")
                    .hint("Declare the columns.");
        }
        return new CsvTable(options, stated, null, Columns.declared(schema, options));
    }

    /** The columns, all nullable. */
    public StructType schema() {
        return new StructType(format.columns().stream()
                .map(column -> new Field(column.name(), column.type(), true))
                .toList());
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
        TextFile text = new TextFile(file, options.encoding());
        FileHead head = FileHead.of(text, shape);
        if (head.width() == 0) {
            return List.of();
        }
        if (first != null) {
            head.requireHeaderOf(first);
        }
        int windowSize = (int) Math.min(TextWindow.USUAL_SIZE, pieceSize);
        CsvPiece.Scan scan = new CsvPiece.Scan(text, format, List.copyOf(wanted), head.dataStart(), windowSize);
        long length = text.length() - head.dataStart();
        long count = length > pieceSize && canCut(text) ? Math.ceilDiv(length, pieceSize) : 1;
        long size = length / count;
        List<CsvPiece> pieces = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            long start = head.dataStart() + i * size;
            pieces.add(new CsvPiece(scan, start, i == count - 1 ? CsvPiece.TO_THE_END : start + size));
        }
        return pieces;
    }

    private boolean canCut(TextFile file) {
        return file.isSeekable()
                && switch (shape.dialect().lines()) {
                    case ONE -> true;
                    case MANY -> false;
                    case UNSTATED ->
                        Sample.of(file, shape.dialect(), 1, RECORDS_BEFORE_CUTTING).rows().stream()
                                .skip(shape.header() ? 1 : 0)
                                .noneMatch(Sample.Row::spansLines);
                };
    }

    private CsvTable typed(List<? extends InputFile> files) {
        List<Integer> all = IntStream.range(0, format.columns().size()).boxed().toList();
        Iterator<CsvPiece> wholeFiles = files.stream()
                .flatMap(file -> pieces(file, all, Long.MAX_VALUE).stream())
                .iterator();
        return new CsvTable(options, shape, first, Columns.inferred(format, wholeFiles, options));
    }
}
