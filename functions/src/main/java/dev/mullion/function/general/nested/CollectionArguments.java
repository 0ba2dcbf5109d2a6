package dev.mullion.function.general.nested;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.NULL;
import static dev.mullion.function.cast.Casts.DATATYPE_MISMATCH;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.cast.Coercion;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.evaluate.Formula;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks and casts the arguments of functions on arrays and maps. */
public final class CollectionArguments {
    private CollectionArguments() {}

    public static ArrayType array(Invocation call, int index) {
        if (call.type(index) instanceof ArrayType array) {
            return array;
        }
        throw call.mismatch(index, "an array");
    }

    public static MapType map(Invocation call, int index) {
        if (call.type(index) instanceof MapType map) {
            return map;
        }
        throw call.mismatch(index, "a map");
    }

    public static ArrayType orderableArray(Invocation call, int index) {
        if (call.type(index) instanceof ArrayType array && array.isOrderable()) {
            return array;
        }
        throw call.mismatch(index, "an array of values that can be compared");
    }

    /** Spark matches an element with a value by the rules without ANSI in either mode, so FLOAT and INT give FLOAT. */
    static BindContext typeRules(Invocation call) {
        BindContext context = call.context();
        return new BindContext(context.settings().with(Settings.ANSI, "false"), context.zone(), context.now());
    }

    /** The call with each bare NULL taken as an array, which Spark does for some functions only. */
    static Invocation nullsAsArrays(Invocation call, int count) {
        List<Expression> arguments = new ArrayList<>(call.arguments());
        for (int i = 0; i < count; i++) {
            if (call.type(i) == NULL) {
                arguments.set(i, call.argument(i, new ArrayType(NULL, true)));
            }
        }
        return new Invocation(call.name(), arguments, call.context());
    }

    /** The call with its first argument, an array, and the value at {@code index} cast to one type of elements. */
    static Invocation withElement(Invocation call, int index) {
        DataType element = array(call, 0).element();
        return withElement(call, index, Coercion.tightestType(element, call.type(index), typeRules(call)));
    }

    static Invocation withElement(Invocation call, int index, Optional<DataType> common) {
        ArrayType array = array(call, 0);
        DataType type = common.orElseThrow(() -> DATATYPE_MISMATCH
                .sub("ARRAY_FUNCTION_DIFF_TYPES")
                .error(
                        "Argument %d of %s must be %s, not %s.",
                        index + 1,
                        call.name(),
                        array.element().sql(),
                        call.type(index).sql()));
        List<Expression> arguments = new ArrayList<>(call.arguments());
        arguments.set(0, castElements(call, 0, type));
        arguments.set(index, Casts.explicit(call.argument(index), type, call.context()));
        return new Invocation(call.name(), arguments, call.context());
    }

    /** The array at {@code index}, with elements of another type. */
    static Expression castElements(Invocation call, int index, DataType type) {
        ArrayType array = array(call, index);
        Expression element =
                Casts.explicit(Formula.parameter(0, array.element(), array.containsNull()), type, call.context());
        return Casts.explicit(call.argument(index), new ArrayType(type, element.nullable()), call.context());
    }

    /** A position from 1, for which Spark takes no BIGINT. */
    static Expression position(Invocation call, int index) {
        if (!call.type(index).isIntegral() || call.type(index) == BIGINT) {
            throw call.mismatch(index, "INT");
        }
        return call.argument(index, INT);
    }
}
