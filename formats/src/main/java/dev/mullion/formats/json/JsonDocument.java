package dev.mullion.formats.json;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import java.util.Set;

/** Answers questions about one JSON text after another, without a schema, on one thread. */
public final class JsonDocument {
    private final Scanner scanner = Scanner.ofArguments(Set.of(Extension.SINGLE_QUOTES, Extension.CONTROL_CHARACTERS));
    private final Tape tape = scanner.tape();

    /** Moves to the text in a row, and tells whether it is JSON. The other methods need that. */
    public boolean read(BytesVector texts, int row) {
        return !texts.isNull(row) && scanner.tryScan(texts.data(), texts.offsets()[row], texts.offsets()[row + 1]);
    }

    public boolean isObject() {
        return tape.kind(Tape.ROOT) == Tape.OBJECT;
    }

    /** The number of elements, or -1 if it is no array. */
    public int arrayLength() {
        int length = 0;
        for (int element = Tape.first(Tape.ROOT); element < tape.next(Tape.ROOT); element = tape.next(element)) {
            length++;
        }
        return tape.kind(Tape.ROOT) == Tape.ARRAY ? length : -1;
    }

    /** Adds a row for each key of an object. */
    public void addKeys(BytesBuilder out) {
        for (int key = Tape.first(Tape.ROOT); key < tape.next(Tape.ROOT); key = tape.nextKey(key)) {
            out.append(tape.bytes(key));
            out.endRow();
        }
    }

    /** Appends the last value that an object has for a key, other than null, and tells whether there is one. */
    public boolean appendField(Bytes name, BytesBuilder out) {
        int found = Tape.ROOT;
        for (int key = Tape.first(Tape.ROOT); key < tape.next(Tape.ROOT); key = tape.nextKey(key)) {
            if (tape.bytes(key).equals(name) && tape.kind(Tape.valueOf(key)) != Tape.NULL) {
                found = Tape.valueOf(key);
            }
        }
        if (found != Tape.ROOT) {
            CompactJson.appendUnquoted(tape, found, out);
        }
        return found != Tape.ROOT;
    }

    /** Appends what the path finds, and tells whether it found anything. */
    public boolean appendSelected(JsonPath path, BytesBuilder out) {
        return path.select(tape, out);
    }
}
