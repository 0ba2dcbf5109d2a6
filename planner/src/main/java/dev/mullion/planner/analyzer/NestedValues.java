package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.AMBIGUOUS_REFERENCE_TO_FIELDS;
import static dev.mullion.planner.analyzer.AnalysisConditions.FIELD_NOT_FOUND;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_EXTRACT_BASE_FIELD_TYPE;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_EXTRACT_FIELD_TYPE;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds the making of structs and the reading of fields, elements and entries, which depend on names. */
final class NestedValues {
    private NestedValues() {}

    /** {@code struct(a, b)}. */
    static Bound struct(List<Expr> arguments, ExpressionBinder binder) {
        List<String> names = new ArrayList<>();
        List<Bound> values = new ArrayList<>();
        addFields(arguments, binder, names, values);
        return new Bound(
                Structs.make(names, Bound.values(values)), () -> Naming.CALL.of("struct", Bound.names(values)));
    }

    /** {@code (a, b)}. */
    static Bound row(List<Expr> arguments, ExpressionBinder binder) {
        List<String> names = new ArrayList<>();
        List<Bound> values = new ArrayList<>();
        addFields(arguments, binder, names, values);
        return new Bound(
                Structs.make(names, Bound.values(values)),
                () -> IntStream.range(0, names.size())
                        .mapToObj(i -> names.get(i) + ", " + values.get(i).name())
                        .collect(Collectors.joining(", ", "named_struct(", ")")));
    }

    static Bound extract(Bound base, Bound key, Environment environment) {
        if (base.type() instanceof StructType struct) {
            if (!(key.value() instanceof Literal literal && literal.value() instanceof String field)) {
                throw INVALID_EXTRACT_FIELD_TYPE.error("The field of a struct is chosen by its name, as a literal.");
            }
            return new Bound(
                    Structs.field(base.value(), indexOf(field, struct, environment)), () -> base.name() + "." + field);
        }
        if (base.type() instanceof ArrayType array
                && array.element() instanceof StructType
                && key.type() == ScalarType.STRING) {
            throw Condition.UNSUPPORTED_FEATURE.error("A field of all the structs in an array is not supported.");
        }
        if (base.type() instanceof ArrayType || base.type() instanceof MapType) {
            return new Bound(
                    environment.call("getitem", base.value(), key.value()), () -> base.name() + "[" + key.name() + "]");
        }
        throw INVALID_EXTRACT_BASE_FIELD_TYPE.error(
                "%s is of type %s, which has neither fields nor elements.",
                base.name(), base.type().sql());
    }

    static boolean holdsMap(DataType type) {
        return type instanceof MapType
                || (type instanceof ArrayType array && holdsMap(array.element()))
                || (type instanceof StructType struct && struct.types().stream().anyMatch(NestedValues::holdsMap));
    }

    private static void addFields(
            List<Expr> arguments, ExpressionBinder binder, List<String> names, List<Bound> values) {
        for (Expr argument : arguments) {
            if (argument instanceof Expr.Star star) {
                List<Bound> columns = Stars.expand(star, binder);
                names.addAll(Bound.names(columns));
                values.addAll(columns);
            } else {
                names.add(fieldName(argument, names.size()));
                values.add(binder.bind(argument));
            }
        }
    }

    private static String fieldName(Expr argument, int index) {
        return switch (argument) {
            case Expr.Alias alias -> alias.name();
            case Expr.Name name -> name.parts().getLast();
            case Expr.Extract extract
            when extract.key() instanceof Expr.Literal key && key.value() instanceof String field -> field;
            default -> "col" + (index + 1);
        };
    }

    private static int indexOf(String field, StructType struct, Environment environment) {
        int found = -1;
        for (int i = 0; i < struct.fields().size(); i++) {
            if (environment.same(struct.fields().get(i).name(), field)) {
                if (found >= 0) {
                    throw AMBIGUOUS_REFERENCE_TO_FIELDS.error(
                            "The struct has more than one field named %s.", Quoting.name(field));
                }
                found = i;
            }
        }
        if (found < 0) {
            throw Quoting.suggest(
                    FIELD_NOT_FOUND.error("The struct has no field named %s.", Quoting.name(field)),
                    field,
                    struct.names());
        }
        return found;
    }
}
