package dev.mullion.formats.csv;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.formats.lines.TextFile;
import java.io.Serializable;
import java.util.List;

/** The records that start in one stretch of a CSV file, which one thread reads. */
public final class CsvPiece implements Serializable {
    private static final long serialVersionUID = 1;

    /** The end of a file's last piece. */
    static final long TO_THE_END = Long.MAX_VALUE;

    /** What all the pieces of a file share. Its first row starts at {@code dataStart}. */
    record Scan(TextFile file, CsvFormat format, Selection selection, long dataStart, int windowSize)
            implements Serializable {}

    private final Scan scan;
    private final long start;
    private final long end;

    CsvPiece(Scan scan, long start, long end) {
        this.scan = scan;
        this.start = start;
        this.end = end;
    }

    /** Batches of at most {@code batchSize} rows, with the wanted fields in the order asked for. */
    public BatchReader open(int batchSize) {
        return new CsvReader(this, batchSize);
    }

    /** All the rows before this piece, without their values. */
    CsvPiece before() {
        return new CsvPiece(
                new Scan(file(), format(), Selection.NOTHING, scan.dataStart(), windowSize()), scan.dataStart(), start);
    }

    boolean isFirst() {
        return start == scan.dataStart();
    }

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    TextFile file() {
        return scan.file();
    }

    CsvFormat format() {
        return scan.format();
    }

    List<Integer> wanted() {
        return scan.selection().fields();
    }

    Selection selection() {
        return scan.selection();
    }

    int windowSize() {
        return scan.windowSize();
    }
}
