package dev.mullion.formats.json;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.CorruptRecords;
import dev.mullion.formats.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns records, such as the lines of a file or messages, into batches, on one thread. */
public final class JsonDecoder {
    private final JsonFormat format;
    private final Scanner scanner;
    private final Conversion conversion;
    private final StructColumn rows;
    private final CorruptRecords corrupt = new CorruptRecords();

    /** Where the corrupt-record column stands among the wanted ones, or -1. */
    private final int corruptAt;

    private final int width;

    /** Reads the fields at the {@code wanted} positions of the schema, which are distinct. */
    public JsonDecoder(JsonFormat format, List<Integer> wanted) {
        this.format = format;
        Set<Extension> extensions = Extension.allowedBy(format.options());
        scanner = format.rules() == JsonRules.FUNCTION
                ? Scanner.ofArguments(extensions)
                : new Scanner(extensions, true, format.mode() == Mode.PERMISSIVE);
        conversion = new Conversion(format.rules(), format.options());
        // Where a malformed record is an error, an inferred column of that name is data like any other.
        int corruptField = format.rules() == JsonRules.INFERRED && format.mode() != Mode.PERMISSIVE
                ? -1
                : CorruptRecords.indexIn(format.schema(), format.options());
        corruptAt = wanted.indexOf(corruptField);
        // Any field can make a record corrupt, so that column needs all of them read.
        Stream<Integer> others = corruptAt < 0
                ? Stream.empty()
                : IntStream.range(0, format.schema().fields().size()).boxed();
        List<Integer> read = Stream.concat(wanted.stream(), others)
                .distinct()
                .filter(field -> field != corruptField)
                .toList();
        rows = new StructColumn(conversion, "", format.schema(), read);
        width = wanted.size();
    }

    /**
     * Adds the rows of a record: one for an object, one for each element of an array, and none if it is blank.
     *
     * @throws BadJson if the record is malformed and the mode does not read past it
     */
    public void add(byte[] text, int start, int end) {
        try {
            if (!scanner.scan(text, start, end)) {
                return;
            }
        } catch (BadJson fault) {
            addUnreadable(fault, new Bytes(text, start, end));
            return;
        }
        conversion.startRecord();
        Tape tape = scanner.tape();
        if (tape.kind(Tape.ROOT) != Tape.ARRAY || format.rules() == JsonRules.FUNCTION) {
            addRow(tape, Tape.ROOT, text, start, end);
            return;
        }
        for (int element = Tape.first(Tape.ROOT); element < tape.next(Tape.ROOT); element = tape.next(element)) {
            conversion.countElement(rows);
            addRow(tape, element, text, start, end);
        }
    }

    /** The number of rows that {@link #take} would give. */
    public int size() {
        return rows.size();
    }

    /** The rows so far. The decoder then starts again. */
    public Batch take() {
        int size = rows.size();
        List<Vector> columns = new ArrayList<>(((StructVector) rows.take()).fields());
        if (corruptAt >= 0) {
            columns.add(corruptAt, corrupt.take(size));
        }
        return new Batch(size, columns.subList(0, width).toArray(Vector[]::new));
    }

    /** As {@link Conversion#elementBytes}. It never falls. */
    long elementBytes() {
        return conversion.elementBytes();
    }

    /** Adds a row of NULLs. */
    void addEmpty() {
        rows.addNull();
    }

    static BadJson notAnObject(Tape tape, int token) {
        return new BadJson(
                BadJson.Fault.VALUE, tape.origin(token), "a row must be an object, not " + tape.shown(token));
    }

    private void addRow(Tape tape, int token, byte[] text, int start, int end) {
        if (tape.kind(token) != Tape.OBJECT) {
            addUnreadable(notAnObject(tape, token), new Bytes(text, start, end));
            return;
        }
        rows.add(tape, token);
        BadJson fault = conversion.takeFault();
        if (fault != null) {
            settleLastRow(fault, new Bytes(text, start, end), format.mode());
        }
    }

    private void addUnreadable(BadJson fault, Bytes record) {
        addEmpty();
        boolean skips = format.rules().isFlink() && format.mode() == Mode.PERMISSIVE;
        settleLastRow(fault, record, skips ? Mode.DROPMALFORMED : format.mode());
    }

    private void settleLastRow(BadJson fault, Bytes record, Mode mode) {
        if (mode == Mode.FAILFAST || fault.fault() == BadJson.Fault.GUESS) {
            throw fault;
        }
        if (mode == Mode.DROPMALFORMED) {
            rows.truncate(rows.size() - 1);
        } else if (corruptAt >= 0) {
            corrupt.set(rows.size() - 1, record);
        }
    }
}
