package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INCOMPATIBLE_DATA_FOR_TABLE;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.stream.IntStream;

/** Spark's rules for putting a value into a table's column of another type. */
final class StoreAssignment {
    private static final String POLICY = "spark.sql.storeAssignmentPolicy";

    private StoreAssignment() {}

    static Expression assign(Column value, Field field, boolean byName, Environment environment) {
        if ("legacy".equalsIgnoreCase(environment.context().settings().values().get(POLICY))) {
            return environment.cast(value, field.type());
        }
        if (!fits(value.type(), field.type(), byName)) {
            throw INCOMPATIBLE_DATA_FOR_TABLE
                    .sub("CANNOT_SAFELY_CAST")
                    .error(
                            "The column %s holds %s, but the query's %s is %s.",
                            Quoting.name(field.name()),
                            field.type().sql(),
                            Quoting.name(value.name()),
                            value.type().sql())
                    .hint((byName ? "" : "Columns match by position. ") + "If this one is right, CAST it.");
        }
        return strictly(value, field.type(), environment);
    }

    /** A value that does not fit is an error, also where ANSI mode is off. */
    static Expression strictly(Expression value, DataType type, Environment environment) {
        BindContext context = environment.context();
        Settings ansi = context.settings().with(Settings.ANSI, "true");
        return Casts.explicit(value, type, new BindContext(ansi, context.zone(), context.now()));
    }

    private static boolean fits(DataType from, DataType to, boolean byName) {
        if (from.equals(to) || from == ScalarType.NULL) {
            return true;
        }
        return switch (to) {
            case ArrayType array -> from instanceof ArrayType given && fits(given.element(), array.element(), byName);
            case MapType map ->
                from instanceof MapType given
                        && fits(given.key(), map.key(), byName)
                        && fits(given.value(), map.value(), byName);
            case StructType struct -> from instanceof StructType given && fieldsFit(given, struct, byName);
            case ScalarType scalar
            when scalar == ScalarType.STRING -> from.layout() != Layout.STRUCT && from.layout() != Layout.ARRAY;
            case ScalarType scalar when scalar.isDatetime() -> from.isDatetime();
            case DataType number when number.isNumeric() -> from.isNumeric();
            default -> !(to instanceof ScalarType) && from.getClass() == to.getClass(); // Intervals of one kind.
        };
    }

    /** A cast goes by position, so where names count, they must be in the same order. */
    private static boolean fieldsFit(StructType from, StructType to, boolean byName) {
        return from.fields().size() == to.fields().size()
                && IntStream.range(0, to.fields().size()).allMatch(index -> {
                    Field given = from.fields().get(index);
                    Field wanted = to.fields().get(index);
                    return fits(given.type(), wanted.type(), byName)
                            && (!byName || given.name().equalsIgnoreCase(wanted.name()));
                });
    }
}
