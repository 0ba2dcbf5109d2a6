package dev.mullion.formats.json;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Strings, which take any other value as its JSON text, binary values, which are written in Base64, and VARIANT. */
final class TextColumn extends JsonColumn {
    private BytesBuilder text = new BytesBuilder(0);
    private int[] offsets = new int[16];

    TextColumn(Conversion conversion, String path, DataType type) {
        super(conversion, path, type);
    }

    @Override
    protected boolean set(int row, Tape tape, int token) {
        boolean isString = tape.kind(token) == Tape.STRING;
        if (type == ScalarType.BINARY) {
            if (!isString || !appendDecoded(tape.bytes(token))) {
                return false;
            }
        } else if (type == ScalarType.VARIANT) {
            if (!appendVariant(tape, token)) {
                return false;
            }
        } else if (isString || conversion.rules() != JsonRules.FUNCTION) {
            text.append(tape.text(), tape.start(token), tape.end(token));
        } else {
            CompactJson.append(tape, token, text);
        }
        setEmpty(row);
        return true;
    }

    /** Ends the row after what was appended. */
    @Override
    protected void setEmpty(int row) {
        offsets = Growth.ensure(offsets, row + 2);
        offsets[row + 1] = text.position();
    }

    @Override
    protected void truncateParts(int count) {
        text.advanceTo(offsets[count]);
    }

    @Override
    protected FlatVector take(int count, boolean @Nullable [] flags) {
        BytesVector vector = new BytesVector(count, text.reserve(0), Arrays.copyOf(offsets, count + 1), flags);
        text = new BytesBuilder(0, text.position() + text.position() / 16);
        return vector;
    }

    private boolean appendVariant(Tape tape, int token) {
        try {
            VariantJson.append(tape, token, conversion.variants(), text);
            return true;
        } catch (BadJson fault) {
            conversion.note(fault.fault(), fault.offset(), String.valueOf(fault.getMessage()));
            return false;
        }
    }

    private boolean appendDecoded(Bytes base64) {
        try {
            byte[] value = Base64.getDecoder().decode(base64.toString().replaceAll("\\s", ""));
            text.append(value, 0, value.length);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
