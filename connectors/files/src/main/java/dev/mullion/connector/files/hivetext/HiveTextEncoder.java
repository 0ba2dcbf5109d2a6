package dev.mullion.connector.files.hivetext;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.write.LineJoiner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Turns rows into lines, and refuses a value that would be read back as another. One thread uses it. */
public final class HiveTextEncoder {
    private final HiveTextLayout layout;
    private final StructType schema;
    private final Bytes nullText;
    private final Map<DataType, UnaryOperator<Vector>> printers = new HashMap<>();
    private String column = "";

    public HiveTextEncoder(HiveTextLayout layout, StructType schema) {
        this.layout = layout;
        this.schema = schema;
        nullText = Bytes.of(layout.nullText());
    }

    /** The lines that a reader skips. Without them it would skip rows. */
    public String header() {
        return (String.join(layout.separators().substring(0, 1), schema.names()).replaceAll("\\R", " ") + "\n")
                .repeat(layout.headerLines());
    }

    /** Each row's text with its line break. */
    public BytesVector encode(Batch rows) {
        Vector[] texts = new Vector[rows.width()];
        for (int index = 0; index < texts.length; index++) {
            column = schema.fields().get(index).name();
            texts[index] = encode(
                    rows.column(index).flatten(), schema.fields().get(index).type(), 1);
        }
        return new LineJoiner(layout.separators().substring(0, 1), "\n").join(texts);
    }

    private BytesVector encode(FlatVector values, DataType type, int level) {
        RowText text = switch (type) {
            case StructType struct -> struct((StructVector) values, struct, level);
            case ArrayType array -> list((ArrayVector) values, array.element(), level);
            case MapType map -> list((ArrayVector) values, map.entry(), level);
            default -> leaf(values, type, level);
        };
        BytesBuilder out = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                out.append(nullText);
            } else {
                text.append(row, out);
            }
            out.endRow();
            if (!values.isNull(row) && nullText.length() > 0 && out.get(row).equals(nullText)) {
                throw refusal("would be read back as NULL");
            }
        }
        return out.build(null);
    }

    private RowText struct(StructVector values, StructType type, int level) {
        List<BytesVector> fields = new ArrayList<>();
        for (Field field : type.fields()) {
            fields.add(encode(values.field(fields.size()), field.type(), level + 1));
        }
        return (row, out) -> {
            for (int field = 0; field < fields.size(); field++) {
                if (field > 0) {
                    out.append(layout.separator(level));
                }
                out.append(fields.get(field).get(row));
            }
        };
    }

    private RowText list(ArrayVector values, DataType element, int level) {
        BytesVector elements = encode(values.elements(), element, level + 1);
        int[] offsets = values.offsets();
        return (row, out) -> {
            if (offsets[row + 1] - offsets[row] == 1
                    && elements.get(offsets[row]).length() == 0) {
                throw refusal("would be read back as an empty array");
            }
            for (int index = offsets[row]; index < offsets[row + 1]; index++) {
                if (index > offsets[row]) {
                    out.append(layout.separator(level));
                }
                out.append(elements.get(index));
            }
        };
    }

    private RowText leaf(FlatVector values, DataType type, int level) {
        BytesVector texts = (BytesVector)
                (type == ScalarType.STRING || values.size() == 0
                        ? values.size() == 0 ? Values.empty(ScalarType.STRING) : values
                        : printers.computeIfAbsent(type, from -> layout.converter(from, ScalarType.STRING))
                                .apply(values)
                                .flatten());
        boolean[] isSpecial = new boolean[1 << Byte.SIZE];
        (layout.separators().substring(0, level) + "\r\n").chars().forEach(special -> isSpecial[special] = true);
        if (layout.escape() != HiveTextLayout.NO_ESCAPE) {
            isSpecial[layout.escape()] = true;
        }
        byte[] data = texts.data();
        return (row, out) -> {
            int start = texts.offsets()[row];
            int end = texts.offsets()[row + 1];
            for (int at = start; at < end; at++) {
                if (isSpecial[data[at] & 0xFF]) {
                    out.append(data, start, at);
                    appendEscaped(data[at], out);
                    start = at + 1;
                }
            }
            out.append(data, start, end);
        };
    }

    private void appendEscaped(byte special, BytesBuilder out) {
        boolean isLineBreak = special == '\n' || special == '\r';
        if (layout.escape() == HiveTextLayout.NO_ESCAPE || (isLineBreak && !layout.escapesLineBreaks())) {
            throw refusal(isLineBreak ? "holds a line break" : "holds a delimiter");
        }
        out.append((byte) layout.escape());
        out.append(special == '\n' ? (byte) 'n' : special == '\r' ? (byte) 'r' : special);
    }

    private MullionException refusal(String reason) {
        return Condition.TASK_WRITE_FAILED
                .error("A value for the column %s %s, so Hive text cannot keep it.", column, reason)
                .hint("STORED AS PARQUET keeps any value. ESCAPED BY allows delimiters, and with the property"
                        + " serialization.escape.crlf line breaks.");
    }

    /** Appends the text of a value that is not NULL. */
    private interface RowText {
        void append(int row, BytesBuilder out);
    }
}
