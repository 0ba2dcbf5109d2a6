package dev.mullion.function.cast;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;

/** Writes nested values whose parts are strings already: {@code [a, b]}, {@code {a, b}} or {@code {a -> b}}. */
record NestedText(boolean isMap) implements Kernel {
    private static final Bytes COMMA = Bytes.of(", ");
    private static final Bytes ARROW = Bytes.of(" -> ");
    private static final Bytes NULL_TEXT = Bytes.of("null");

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        FlatVector values = arguments.column(0).flatten();
        boolean isArray = values instanceof ArrayVector && !isMap;
        BytesBuilder out = BatchLimit.text(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                out.append((byte) (isArray ? '[' : '{'));
                if (values instanceof ArrayVector arrays) {
                    writeElements(arrays, row, out);
                } else {
                    writeFields((StructVector) values, row, COMMA, out);
                }
                out.append((byte) (isArray ? ']' : '}'));
            }
            out.endRow();
        }
        return out.build(values.nulls());
    }

    private void writeElements(ArrayVector arrays, int row, BytesBuilder out) {
        int[] offsets = arrays.offsets();
        for (int i = offsets[row]; i < offsets[row + 1]; i++) {
            if (i > offsets[row]) {
                out.append(COMMA);
            }
            if (isMap) {
                writeFields((StructVector) arrays.elements(), i, ARROW, out);
            } else {
                write(arrays.elements(), i, out);
            }
        }
    }

    private static void writeFields(StructVector structs, int row, Bytes separator, BytesBuilder out) {
        for (int i = 0; i < structs.fields().size(); i++) {
            if (i > 0) {
                out.append(separator);
            }
            write(structs.fields().get(i), row, out);
        }
    }

    private static void write(FlatVector strings, int row, BytesBuilder out) {
        out.append(strings.isNull(row) ? NULL_TEXT : ((BytesVector) strings).get(row));
    }
}
