package dev.mullion.formats.json;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.SizeLimit;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.variant.VariantEncoder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the columns of one reader share: its rules and options, and the first fault in the current row. */
final class Conversion {
    /** Each field of a struct takes a word, even if the text of the element is only {@code {}}. */
    private static final SizeLimit ELEMENTS = new SizeLimit(1 << 30, 8);

    private static final long MOST_ELEMENT_BYTES = ELEMENTS.bytes();

    private final JsonRules rules;
    private final FormatOptions options;
    private final VariantEncoder variants = new VariantEncoder();
    private @Nullable BadJson fault;
    private long elementBytes;
    private long bytesBeforeRecord;

    Conversion(JsonRules rules, FormatOptions options) {
        this.rules = rules;
        this.options = options;
    }

    JsonRules rules() {
        return rules;
    }

    FormatOptions options() {
        return options;
    }

    VariantEncoder variants() {
        return variants;
    }

    /** A column for the values that messages call {@code path}. */
    JsonColumn column(String path, DataType type) {
        return switch (type) {
            case StructType struct ->
                new StructColumn(
                        this,
                        path,
                        struct,
                        IntStream.range(0, struct.fields().size()).boxed().toList());
            case ArrayType array -> new ListColumn(this, path, type, null, column(path + "[]", array.element()));
            case MapType map ->
                new ListColumn(
                        this, path, type, new TextColumn(this, path, map.key()), column(path + "[]", map.value()));
            default ->
                type.layout() == Layout.BYTES ? new TextColumn(this, path, type) : new WordColumn(this, path, type);
        };
    }

    void startRecord() {
        bytesBeforeRecord = elementBytes;
    }

    /** Counts an element of an array or a map that is about to be added to the column. */
    void countElement(JsonColumn column) {
        elementBytes += column.rowBytes;
        if (elementBytes - bytesBeforeRecord > MOST_ELEMENT_BYTES) {
            throw Condition.LIMIT_EXCEEDED.error(
                    "The elements of a JSON record may take at most %s, at 8 bytes for each field.", ELEMENTS);
        }
    }

    /** About what the elements of all the records so far take. */
    long elementBytes() {
        return elementBytes;
    }

    void noteMisfit(Tape tape, int token, String path, DataType type) {
        if (rules == JsonRules.INFERRED || fault == null) {
            String value = (path.isEmpty() ? "" : "in " + TextErrors.shown(path) + ", ") + tape.shown(token);
            String name = type instanceof StructType ? "STRUCT" : type.sql();
            note(
                    rules == JsonRules.INFERRED ? BadJson.Fault.GUESS : BadJson.Fault.VALUE,
                    tape.origin(token),
                    value
                            + (rules == JsonRules.INFERRED ? " does not fit the inferred type " : " is not a valid ")
                            + name);
        }
    }

    void noteRepeated(Tape tape, int key) {
        if (rules != JsonRules.FUNCTION) {
            note(BadJson.Fault.VALUE, tape.origin(key), "the object has the key " + tape.quoted(key) + " twice");
        }
    }

    /** A wrong guess comes before other faults, since no mode reads past it. */
    void note(BadJson.Fault kind, int offset, String reason) {
        if (fault == null || (kind == BadJson.Fault.GUESS && fault.fault() != kind)) {
            fault = new BadJson(kind, offset, reason);
        }
    }

    /** The fault that was noted since the last call, if any. */
    @Nullable
    BadJson takeFault() {
        BadJson noted = fault;
        fault = null;
        return noted;
    }
}
