package dev.mullion.formats.csv;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.Mode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a piece: splits a batch of records, then converts it one column at a time. */
final class CsvReader implements BatchReader {
    private final CsvPiece piece;
    private final Tokenizer tokenizer;
    private final Converter[] converters;
    private final byte[] nullValue;
    private final CorruptRecords corrupt = new CorruptRecords();
    private boolean @Nullable [] dropped;

    CsvReader(CsvPiece piece, int batchSize) {
        this.piece = piece;
        CsvFormat format = piece.format();
        List<Integer> wanted = piece.wanted();
        converters = new Converter[wanted.size()];
        for (int i = 0; i < converters.length; i++) {
            converters[i] = Converter.of(format.columns().get(wanted.get(i)), format.zone());
        }
        nullValue = format.nullValue().getBytes(StandardCharsets.UTF_8);
        tokenizer = new Tokenizer(piece, batchSize);
    }

    @Override
    public @Nullable Batch next() {
        try {
            for (int rows = tokenizer.next(); rows > 0; rows = tokenizer.next()) {
                Batch batch = convert(rows);
                if (batch.size() > 0) {
                    return batch;
                }
            }
            return null;
        } catch (MullionException e) {
            checkStart();
            throw e;
        }
    }

    @Override
    public void close() {
        tokenizer.close();
    }

    private Batch convert(int rows) {
        dropped = null;
        Selection selection = piece.selection();
        Vector[] columns = new Vector[converters.length];
        for (int i = 0; i < columns.length; i++) {
            int field = piece.wanted().get(i);
            Cells cells = tokenizer.cells(field);
            boolean keepsEmpty = piece.format().keepsEmptyText() && converters[i] instanceof TextConverter;
            boolean[] nulls = keepsEmpty ? cells.nullsOfText(nullValue) : cells.nulls(nullValue);
            if (field >= selection.width()) {
                requireEmpty(cells, nulls, field);
            }
            columns[i] = converters[i].convert(cells, nulls, row -> reject(cells, field, row));
        }
        List<Vector> shown = new ArrayList<>(List.of(columns));
        if (selection.corruptAt() >= 0) {
            tokenizer.malformed().stream().forEach(row -> corrupt.set(row, tokenizer.record(row)));
            shown.add(selection.corruptAt(), corrupt.take(rows));
        }
        return withoutDropped(
                new Batch(rows, shown.subList(0, selection.shown()).toArray(Vector[]::new)));
    }

    private void requireEmpty(Cells cells, boolean @Nullable [] nulls, int field) {
        for (int row = 0; row < cells.count(); row++) {
            if ((nulls == null || !nulls[row]) && cells.get(row).length() > 0) {
                throw CsvErrors.valueWithoutColumn(piece, tokenizer.offsetOf(row), field, cells.get(row));
            }
        }
    }

    private void reject(Cells cells, int field, int row) {
        CsvFormat format = piece.format();
        // A value that a guessed type cannot hold is not malformed: the guess is wrong.
        if (format.mode() == Mode.FAILFAST || format.columns().get(field).inferred()) {
            throw CsvErrors.badValue(piece, tokenizer.offsetOf(row), field, cells.get(row));
        }
        if (format.mode() == Mode.DROPMALFORMED) {
            dropped = dropped == null ? new boolean[cells.count()] : dropped;
            dropped[row] = true;
        } else if (piece.selection().corruptAt() >= 0) {
            corrupt.set(row, tokenizer.record(row));
        }
    }

    private Batch withoutDropped(Batch batch) {
        if (dropped == null) {
            return batch;
        }
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            kept[count] = row;
            count += dropped[row] ? 0 : 1;
        }
        return batch.take(kept, count);
    }

    /** Sound text looks malformed from a start inside quotes, so that cause is sought before another is named. */
    private void checkStart() {
        if (!piece.isFirst()) {
            try (Tokenizer before = new Tokenizer(piece.before(), Integer.MAX_VALUE)) {
                while (before.next() > 0) {
                    // Splitting raises the error, if there is one.
                }
            }
        }
    }
}
