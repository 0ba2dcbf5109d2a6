package dev.mullion.function.general.nested;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Spelling;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Elements;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;

/** Finds the fields of structs by name, and reads one from all the structs of an array. */
public final class StructFields {
    private static final Condition AMBIGUOUS = new Condition("AMBIGUOUS_REFERENCE_TO_FIELDS", "42000");

    private StructFields() {}

    /** The position of the one field that has a name. */
    public static int indexOf(String name, StructType struct, Settings settings) {
        List<Integer> found = allNamed(name, struct, settings);
        if (found.size() > 1) {
            throw AMBIGUOUS.error("The struct has more than one field named `%s`.", name);
        }
        if (found.isEmpty()) {
            throw Condition.FIELD_NOT_FOUND
                    .error("The struct has no field named `%s`.", name)
                    .hint("Closest names: " + String.join(", ", Spelling.closest(name, struct.names())) + ".");
        }
        return found.getFirst();
    }

    /** One field of each struct in an array, as an array. */
    public static Expression ofEach(Expression structs, int index) {
        ArrayType array = (ArrayType) structs.type();
        Field field = ((StructType) array.element()).fields().get(index);
        ArrayType type = new ArrayType(field.type(), array.containsNull() || field.nullable());
        return Call.of("." + field.name(), type, new OfEach(index), structs);
    }

    static List<Integer> allNamed(String name, StructType struct, Settings settings) {
        boolean exact = settings.caseSensitive();
        List<Integer> found = new ArrayList<>(1);
        for (int i = 0; i < struct.fields().size(); i++) {
            String own = struct.fields().get(i).name();
            if (exact ? own.equals(name) : own.equalsIgnoreCase(name)) {
                found.add(i);
            }
        }
        return found;
    }

    private record OfEach(int index) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector structs = (ArrayVector) arguments.column(0).flatten();
            return Elements.replace(structs, Elements.field(structs, index));
        }
    }
}
