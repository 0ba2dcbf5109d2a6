package dev.mullion.function.expression;

import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.OnFailure;
import java.util.ArrayList;
import java.util.List;

/** Makes structs and reads their fields. The optimizer cancels the one against the other. */
public final class Structs {
    private Structs() {}

    /** The kernel of {@link #make}. */
    public record Make() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return new StructVector(arguments.size(), List.of(arguments.columns()), null);
        }
    }

    /** The kernel of {@link #field}. */
    public record GetField(int index) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return ((StructVector) arguments.column(0).flatten()).field(index);
        }
    }

    public static Call make(List<String> names, List<Expression> values) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            fields.add(
                    new Field(names.get(i), values.get(i).type(), values.get(i).nullable()));
        }
        return Call.of("struct", new StructType(fields), new Make(), values).neverNull();
    }

    public static Call field(Expression struct, int index) {
        Field field = ((StructType) struct.type()).fields().get(index);
        boolean nullable = struct.nullable() || field.nullable();
        return new Call(
                "." + field.name(), new GetField(index), List.of(struct), field.type(), nullable, OnFailure.RAISE);
    }
}
