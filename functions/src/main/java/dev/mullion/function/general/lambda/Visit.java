package dev.mullion.function.general.lambda;

import static dev.mullion.columns.type.ScalarType.INT;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.Lambda;
import dev.mullion.function.evaluate.Closure;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.expression.Column;
import dev.mullion.function.kernel.Elements;
import java.util.Arrays;
import java.util.List;

/** What a lambda is given for each element of a collection. */
enum Visit {
    ELEMENT,
    /** The element and its index from 0. */
    INDEXED,
    /** The fields of the element, which is a struct or the entry of a map. */
    FIELDS;

    /** The form that a lambda over an array asks for by the number of its parameters. */
    static Visit chosenBy(Lambda lambda) {
        return lambda.takes(2) && !lambda.takes(1) ? INDEXED : ELEMENT;
    }

    static Formula bind(Lambda lambda, List<Field> parameters) {
        List<Column> columns = parameters.stream()
                .map(field -> Column.fresh(field.name(), field.type(), field.nullable()))
                .toList();
        return new Formula(columns, lambda.bind(columns));
    }

    static Field element(ArrayType array) {
        return new Field("element", array.element(), array.containsNull());
    }

    Formula bind(Lambda lambda, ArrayType array) {
        return bind(
                lambda,
                switch (this) {
                    case ELEMENT -> List.of(element(array));
                    case INDEXED -> List.of(element(array), new Field("index", INT, false));
                    case FIELDS -> ((StructType) array.element()).fields();
                });
    }

    /** The lambda's value for every element of compact arrays. */
    Vector apply(Closure function, ArrayVector arrays) {
        int[] owners = Elements.owners(arrays);
        Vector[] arguments = switch (this) {
            case ELEMENT -> new Vector[] {arrays.elements()};
            case INDEXED -> new Vector[] {arrays.elements(), indexes(arrays.offsets(), owners)};
            case FIELDS -> ((StructVector) arrays.elements()).fields().toArray(Vector[]::new);
        };
        return function.apply(owners, owners.length, arguments);
    }

    private static Vector indexes(int[] offsets, int[] owners) {
        int[] indexes = new int[owners.length];
        Arrays.setAll(indexes, i -> i - offsets[owners[i]]);
        return new IntVector(indexes.length, indexes, null);
    }
}
