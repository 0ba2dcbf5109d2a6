package dev.mullion.python.worker;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.python.arrow.ArrowStream;
import java.util.List;
import java.util.stream.IntStream;

/** Holds what a worker gives to the declared types, on which later steps rely. */
final class Results {
    private Results() {}

    static List<Batch> checked(Task task, ArrowStream.Contents results) {
        if (!isStoredAlike(results.schema(), task.output())) {
            throw PythonErrors.BAD_RESULT.error(
                    "%s gave %s instead of %s.",
                    task.name(), results.schema().sql(), task.output().sql());
        }
        for (Batch batch : results.batches()) {
            for (int i = 0; i < batch.width(); i++) {
                checkNulls(task, task.output().fields().get(i).type(), batch.column(i));
            }
        }
        return results.batches();
    }

    private static boolean isStoredAlike(DataType given, DataType wanted) {
        List<Field> parts = parts(given);
        List<Field> wantedParts = parts(wanted);
        return given.getClass() == wanted.getClass()
                && (given.equals(wanted) || !(given instanceof ScalarType || given instanceof DecimalType))
                && parts.size() == wantedParts.size()
                && IntStream.range(0, parts.size())
                        .allMatch(i -> isStoredAlike(
                                parts.get(i).type(), wantedParts.get(i).type()));
    }

    private static List<Field> parts(DataType type) {
        return switch (type) {
            case StructType struct -> struct.fields();
            case ArrayType array -> List.of(new Field("element", array.element(), array.containsNull()));
            case MapType map -> List.of(new Field("entry", map.entry(), false));
            default -> List.of();
        };
    }

    /** Arrow does not hold the parts of a value to their nullability. */
    private static void checkNulls(Task task, DataType type, Vector values) {
        List<Field> parts = parts(type);
        if (parts.isEmpty()) {
            return;
        }
        int[] present = IntStream.range(0, values.size())
                .filter(row -> !values.isNull(row))
                .toArray();
        FlatVector whole = (present.length == values.size() ? values : values.take(present, present.length)).flatten();
        for (int i = 0; i < parts.size(); i++) {
            FlatVector part = whole instanceof StructVector struct ? struct.field(i) : ((ArrayVector) whole).elements();
            if (!parts.get(i).nullable() && part.nulls() != null) {
                throw PythonErrors.BAD_RESULT.error(
                        "%s gave None for '%s', which is declared not nullable.",
                        task.name(), parts.get(i).name());
            }
            checkNulls(task, parts.get(i).type(), part);
        }
    }
}
