package dev.mullion.function.generator;

import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.cast.Relabel;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;

/** This package's entries for the function table. None of them copies an element. */
public final class GeneratorFunctions {
    private static final String OR_NULLS = " NULL or an empty one gives one row of NULLs.";

    private GeneratorFunctions() {}

    public static List<FunctionDefinition> definitions() {
        String explode = "Gives a row for each element of an array, or for each entry of a map.";
        String posexplode = "Gives a row for each element of an array or entry of a map, after its position from 0.";
        String inline = "Gives a row for each struct of an array, with a column for each field.";
        return List.of(
                named("explode")
                        .parameter("collection")
                        .doc(explode)
                        .example("explode(array(10, 20))")
                        .generator(GeneratorFunctions::explode),
                named("explode_outer")
                        .parameter("collection")
                        .doc(explode + OR_NULLS)
                        .example("explode_outer(array())")
                        .generator(new Outer(GeneratorFunctions::explode)),
                named("posexplode")
                        .parameter("collection")
                        .doc(posexplode)
                        .example("posexplode(array(10, 20))")
                        .generator(GeneratorFunctions::posexplode),
                named("posexplode_outer")
                        .parameter("collection")
                        .doc(posexplode + OR_NULLS)
                        .example("posexplode_outer(array())")
                        .generator(new Outer(GeneratorFunctions::posexplode)),
                named("inline")
                        .parameter("input")
                        .doc(inline)
                        .example("inline(array(struct(1, 'a'), struct(2, 'b')))")
                        .generator(GeneratorFunctions::inline),
                named("inline_outer")
                        .parameter("input")
                        .doc(inline + OR_NULLS)
                        .example("inline_outer(array(struct(1, 'a')))")
                        .generator(new Outer(GeneratorFunctions::inline)),
                named("stack")
                        .argumentsFrom(2)
                        .doc("Deals the values after the first argument into that many rows, filled up with NULLs.")
                        .example("stack(2, 1, 'a', 2, 'b')")
                        .generator(Stack::bind));
    }

    /** The generator that gives a row of NULLs where {@code inner} gives no row. */
    public static Binder.OfGenerator outer(Binder.OfGenerator inner) {
        return new Outer(inner);
    }

    private record Outer(Binder.OfGenerator inner) implements Binder.OfGenerator {
        @Override
        public Expression bind(Invocation call) {
            return inner.bind(call);
        }

        @Override
        public boolean isOuter() {
            return true;
        }
    }

    private static Expression explode(Invocation call) {
        return switch (call.type(0)) {
            case MapType map -> Relabel.as(new ArrayType(map.entry(), false), call.argument(0));
            case ArrayType(DataType element, boolean containsNull) ->
                Call.of(
                        "elements",
                        rowsOf(List.of(new Field("col", element, containsNull))),
                        new Wrap(),
                        call.argument(0));
            default -> throw call.mismatch(0, "an array or a map");
        };
    }

    private static Expression posexplode(Invocation call) {
        return numbered(explode(call));
    }

    /** An array of structs, with the position of each before its fields. */
    public static Expression numbered(Expression rows) {
        List<Field> fields = new ArrayList<>(((StructType) ((ArrayType) rows.type()).element()).fields());
        fields.addFirst(new Field("pos", ScalarType.INT, false));
        return Call.of("numbered", rowsOf(fields), new Numbered(), rows);
    }

    private static Expression inline(Invocation call) {
        if (call.type(0) instanceof ArrayType array && array.element() instanceof StructType) {
            return call.argument(0);
        }
        throw call.mismatch(0, "an array of structs");
    }

    private static ArrayType rowsOf(List<Field> fields) {
        return new ArrayType(new StructType(fields), false);
    }

    private static Vector withFields(ArrayVector arrays, List<? extends Vector> fields) {
        StructVector rows = new StructVector(arrays.elements().size(), fields, null);
        return new ArrayVector(arrays.size(), rows, arrays.offsets(), arrays.nulls());
    }

    /** Makes each element the only field of a struct. */
    private record Wrap() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = (ArrayVector) arguments.column(0).flatten();
            return withFields(arrays, List.of(arrays.elements()));
        }
    }

    /** Puts each struct's position in its array before its fields. */
    private record Numbered() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            ArrayVector arrays = (ArrayVector) arguments.column(0).flatten();
            int[] offsets = arrays.offsets();
            int[] positions = new int[arrays.elements().size()];
            for (int row = 0; row < arrays.size(); row++) {
                for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                    positions[element] = element - offsets[row];
                }
            }
            List<Vector> fields = new ArrayList<>(((StructVector) arrays.elements()).fields());
            fields.addFirst(new IntVector(positions.length, positions, null));
            return withFields(arrays, fields);
        }
    }
}
