package dev.mullion.formats.json;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.Mode;
import dev.mullion.formats.Parallel;
import dev.mullion.formats.lines.Records;
import java.util.ArrayList;
import java.util.List;

/** Infers the columns of JSON files from their first rows, or from all. */
final class FileInference {
    private final FormatOptions options;
    private final Mode mode;
    private final Scanner scanner;
    private final TypeGuess rows;
    private long rowsLeft;
    private boolean sawMalformed;

    FileInference(Inference.Purpose purpose, FormatOptions options, Mode mode, long rowLimit) {
        this.options = options;
        this.mode = mode;
        scanner = new Scanner(Extension.allowedBy(options), true, mode == Mode.PERMISSIVE);
        rows = new TypeGuess(new Inference(purpose, options), 0);
        rowsLeft = rowLimit;
    }

    boolean wantsMore() {
        return rowsLeft > 0;
    }

    void add(JsonPiece.Source source) {
        try (Records records = source.open(options, mode)) {
            while (wantsMore() && records.next()) {
                Parallel.checkNotStopped();
                try {
                    addRecord(records);
                } catch (BadJson fault) {
                    if (mode == Mode.FAILFAST) {
                        throw fault.in(source.stretch().file(), records.offset());
                    }
                    sawMalformed = true;
                } catch (MullionException error) {
                    throw records.placed(error);
                }
            }
        }
    }

    void merge(FileInference later) {
        rows.merge(later.rows);
        sawMalformed |= later.sawMalformed;
    }

    List<String> notices() {
        List<String> notices = new ArrayList<>();
        rows.explain("", notices);
        return notices;
    }

    /** As in Spark, malformed rows that are kept get a column for their text. */
    StructType schema() {
        List<Field> fields = new ArrayList<>(rows.struct().fields());
        String corrupt = CorruptRecords.columnName(options);
        if (sawMalformed
                && mode == Mode.PERMISSIVE
                && fields.stream().noneMatch(field -> field.name().equals(corrupt))) {
            int position = (int) fields.stream()
                    .takeWhile(field -> field.name().compareTo(corrupt) < 0)
                    .count();
            fields.add(position, new Field(corrupt, ScalarType.STRING, true));
        }
        return new StructType(fields);
    }

    private void addRecord(Records record) {
        if (!scanner.scan(record.text(), record.start(), record.end())) {
            return;
        }
        Tape tape = scanner.tape();
        BadJson fault = null;
        int first = tape.kind(Tape.ROOT) == Tape.ARRAY ? Tape.first(Tape.ROOT) : Tape.ROOT;
        for (int row = first; row < tape.next(Tape.ROOT); row = tape.next(row), rowsLeft--) {
            if (tape.kind(row) == Tape.OBJECT) {
                rows.add(tape, row);
            } else if (fault == null) {
                fault = JsonDecoder.notAnObject(tape, row);
            }
        }
        if (fault != null) {
            throw fault;
        }
    }
}
