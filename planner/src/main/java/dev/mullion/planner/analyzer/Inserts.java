package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INCOMPATIBLE_DATA_FOR_TABLE;
import static dev.mullion.planner.analyzer.AnalysisConditions.INSERT_COLUMN_ARITY_MISMATCH;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNSUPPORTED_INSERT;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.general.NotNull;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement.Insert;
import dev.mullion.planner.syntax.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Resolves an INSERT. Into a declared table it follows Flink's rules, which imply only widening casts. */
final class Inserts {
    private Inserts() {}

    /** {@code planner} resolves the query, once it is known what DEFAULT stands for in it. */
    static Insertion resolve(Insert insert, Function<Relation, Plan> planner, Environment environment) {
        try {
            return switch (insert.target()) {
                case InsertTarget.Directory directory ->
                    StoredInserts.resolve(directory, planner.apply(insert.query()), environment);
                case InsertTarget.Table table ->
                    switch (environment.catalog().view(table.name()).orElse(null)) {
                        case View.OfTable(TableSpec spec) ->
                            StoredInserts.resolve(table, spec, planner.apply(insert.query()), environment);
                        case View.Stored(CatalogTable stored) ->
                            StoredInserts.resolve(table, stored, insert.query(), planner, environment);
                        case null, default -> intoDeclared(table, planner.apply(insert.query()), environment);
                    };
            };
        } catch (MullionException error) {
            throw error.at(insert.position());
        }
    }

    private static Insertion intoDeclared(InsertTarget.Table insert, Plan query, Environment environment) {
        DeclaredTable table = new DeclaredTable(target(insert.name(), environment), environment);
        if (insert.overwrite() || insert.byName() || !insert.partition().isEmpty()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error(
                            "OVERWRITE, PARTITION and BY NAME are not supported for a table that is declared WITH (...).")
                    .hint("A view of CREATE TEMP VIEW ... USING takes them.");
        }
        TableConnection connection = table.connection();
        List<Integer> filled = insert.columns().isEmpty()
                ? IntStream.range(0, connection.columns().size()).boxed().toList()
                : connection.positions(insert.columns());
        List<Column> given = query.columns();
        checkCount(
                given.size(),
                filled.stream()
                        .map(index -> connection.columns().get(index).name())
                        .toList());
        return new Insertion(new Project(query, values(table, filled, given)), connection.openTarget());
    }

    /** What the table's connector takes, where the columns at the positions {@code filled} are given. */
    static List<Named<Expression>> values(DeclaredTable table, List<Integer> filled, List<? extends Expression> given) {
        TableConnection connection = table.connection();
        Environment environment = table.environment();
        Index<Integer, Integer> sources = new Index<>(filled, position -> position);
        List<Expression> values = new ArrayList<>();
        for (TableDefinition.Stored column : connection.columns()) {
            Field field = column.field();
            int source = sources.indexOf(values.size());
            if (source < 0 && !connection.isNullable(column)) {
                throw NotNull.VIOLATION.error(
                        "The column list leaves out %s, which cannot be NULL.", Quoting.name(field.name()));
            }
            Expression value =
                    source < 0 ? new Literal(null, field.type()) : assign(given.get(source), field, environment);
            values.add(table.constrain(value, column, connection));
        }
        return connection.asWritten(values);
    }

    static TableDefinition target(List<String> name, Environment environment) {
        View view = environment
                .catalog()
                .view(name)
                .orElseThrow(() -> Quoting.suggest(
                        CatalogErrors.NO_TABLE.error("There is no table named %s.", Quoting.name(name)),
                        String.join(".", name),
                        environment.catalog().viewNames()));
        if (view instanceof View.Declared(TableDefinition definition)) {
            return definition;
        }
        throw UNSUPPORTED_INSERT
                .error("%s is a view, which takes no rows.", Quoting.name(name))
                .hint("Make a table with CREATE TABLE.");
    }

    static void checkCount(int given, List<String> filled) {
        if (given != filled.size()) {
            List<String> names = filled.stream().map(Quoting::name).toList();
            throw INSERT_COLUMN_ARITY_MISMATCH
                    .sub(given > filled.size() ? "TOO_MANY_DATA_COLUMNS" : "NOT_ENOUGH_DATA_COLUMNS")
                    .error("The query gives %d values for the columns (%s).", given, String.join(", ", names));
        }
    }

    private static Expression assign(Expression value, Field field, Environment environment) {
        if (!widens(value.type(), field.type())) {
            throw INCOMPATIBLE_DATA_FOR_TABLE
                    .sub("CANNOT_SAFELY_CAST")
                    .error(
                            "The column %s holds %s, but the query's %s is %s.",
                            Quoting.name(field.name()),
                            field.type().sql(),
                            value instanceof Column column ? Quoting.name(column.name()) : "value",
                            value.type().sql())
                    .hint("Columns match by position. If this one is right, CAST it.");
        }
        return environment.cast(value, field.type());
    }

    private static boolean widens(DataType from, DataType to) {
        if (from.equals(to) || from == ScalarType.NULL) {
            return true;
        }
        return switch (to) {
            case DecimalType decimal -> from.isNumeric();
            case ScalarType scalar -> widensToScalar(from, scalar);
            case ArrayType array -> from instanceof ArrayType given && widens(given.element(), array.element());
            case MapType map ->
                from instanceof MapType given && widens(given.key(), map.key()) && widens(given.value(), map.value());
            case StructType struct ->
                from instanceof StructType given
                        && given.fields().size() == struct.fields().size()
                        && IntStream.range(0, struct.fields().size())
                                .allMatch(i -> widens(
                                        given.fields().get(i).type(),
                                        struct.fields().get(i).type()));
            default -> from.getClass() == to.getClass(); // Intervals of one kind.
        };
    }

    private static boolean widensToScalar(DataType from, ScalarType to) {
        return switch (to) {
            case SMALLINT, INT, BIGINT ->
                from instanceof ScalarType scalar && scalar.isIntegral() && scalar.compareTo(to) < 0;
            case FLOAT -> from.isNumeric() && from != ScalarType.DOUBLE;
            case DOUBLE -> from.isNumeric();
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> from == ScalarType.TIMESTAMP || from == ScalarType.TIMESTAMP_NTZ;
            default -> false;
        };
    }
}
