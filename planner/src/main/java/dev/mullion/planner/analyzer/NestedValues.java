package dev.mullion.planner.analyzer;

import static dev.mullion.columns.error.Condition.INVALID_EXTRACT_BASE_FIELD_TYPE;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_EXTRACT_FIELD_TYPE;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Relabel;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.general.nested.StructFields;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds the making of structs and the reading of fields, elements and entries, which depend on names. */
final class NestedValues {
    private NestedValues() {}

    /** {@code struct(a, b)}. */
    static Bound struct(List<Expr> arguments, ExpressionBinder binder) {
        List<String> names = new ArrayList<>();
        List<Bound> values = new ArrayList<>();
        addFields(arguments, binder, NestedValues::numbered, names, values);
        return new Bound(
                Structs.make(names, Bound.values(values)), () -> Naming.CALL.of("struct", Bound.names(values)));
    }

    /** {@code (a, b)}. */
    static Bound row(List<Expr> arguments, ExpressionBinder binder) {
        List<String> names = new ArrayList<>();
        List<Bound> values = new ArrayList<>();
        addFields(arguments, binder, NestedValues::numbered, names, values);
        return new Bound(
                Structs.make(names, Bound.values(values)),
                () -> IntStream.range(0, names.size())
                        .mapToObj(i -> names.get(i) + ", " + values.get(i).name())
                        .collect(Collectors.joining(", ", "named_struct(", ")")));
    }

    /** {@code arrays_zip(a, b)}, whose fields are named after the arguments. */
    static Bound zip(List<Expr> arguments, ExpressionBinder binder) {
        List<String> names = new ArrayList<>();
        List<Bound> values = new ArrayList<>();
        addFields(arguments, binder, String::valueOf, names, values);
        Bound zipped = new CallBinder(binder).scalar("arrays_zip", values);
        List<DataType> types = ((StructType) ((ArrayType) zipped.type()).element()).types();
        StructType named = new StructType(IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), types.get(i), true))
                .toList());
        return new Bound(Relabel.as(new ArrayType(named, false), zipped.value()), zipped.naming());
    }

    static Bound extract(Bound base, Bound key, Environment environment) {
        Settings settings = environment.context().settings();
        if (base.type() instanceof StructType struct) {
            String field = fieldOf(key);
            return new Bound(
                    Structs.field(base.value(), StructFields.indexOf(field, struct, settings)),
                    () -> base.name() + "." + field);
        }
        if (base.type() instanceof ArrayType array
                && array.element() instanceof StructType struct
                && key.type() == ScalarType.STRING) {
            String field = fieldOf(key);
            return new Bound(
                    StructFields.ofEach(base.value(), StructFields.indexOf(field, struct, settings)),
                    () -> base.name() + "." + field);
        }
        if (base.type() instanceof ArrayType || base.type() instanceof MapType) {
            return new Bound(
                    environment.call("getitem", base.value(), key.value()), () -> base.name() + "[" + key.name() + "]");
        }
        throw INVALID_EXTRACT_BASE_FIELD_TYPE.error(
                "%s is of type %s, which has neither fields nor elements.",
                base.name(), base.type().sql());
    }

    private static void addFields(
            List<Expr> arguments,
            ExpressionBinder binder,
            IntFunction<String> unnamed,
            List<String> names,
            List<Bound> values) {
        for (Expr argument : arguments) {
            if (argument instanceof Expr.Star star) {
                List<Bound> columns = Stars.expand(star, binder);
                names.addAll(Bound.names(columns));
                values.addAll(columns);
            } else {
                names.add(fieldName(argument, unnamed.apply(names.size())));
                values.add(binder.bind(argument));
            }
        }
    }

    private static String fieldName(Expr argument, String otherwise) {
        return switch (argument) {
            case Expr.Alias alias -> alias.name();
            case Expr.Name name -> name.parts().getLast();
            case Expr.Extract extract
            when extract.key() instanceof Expr.Literal key && key.value() instanceof String field -> field;
            default -> otherwise;
        };
    }

    private static String numbered(int index) {
        return "col" + (index + 1);
    }

    private static String fieldOf(Bound key) {
        if (key.value() instanceof Literal literal && literal.value() instanceof String field) {
            return field;
        }
        throw INVALID_EXTRACT_FIELD_TYPE.error("The field of a struct is chosen by its name, as a literal.");
    }
}
