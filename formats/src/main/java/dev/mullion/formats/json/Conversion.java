package dev.mullion.formats.json;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.formats.FormatOptions;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.variant.VariantEncoder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the columns of one reader share: its rules and options, and the first fault in the current row. */
final class Conversion {
    private final JsonRules rules;
    private final FormatOptions options;
    private final VariantEncoder variants = new VariantEncoder();
    private @Nullable BadJson fault;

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
