package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INCOMPATIBLE_DATA_FOR_TABLE;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNRESOLVED_COLUMN;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.general.NotNull;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.HiveFormats;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.WriteSpec;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.plan.Project;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.InsertTarget;
import dev.mullion.planner.syntax.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Resolves an INSERT into stored data by Spark's rules. */
final class StoredInserts {
    private static final Condition NOT_PARTITION = new Condition("NON_PARTITION_COLUMN", "42000");
    private static final Condition STATIC_AND_LISTED =
            new Condition("STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST", "42713");

    private final InsertTarget.Table target;
    private final List<CatalogColumn> columns;
    private final NameIndex<CatalogColumn> byName;
    private final List<String> partitionColumns;
    private final Environment environment;

    /** The value of each of the table's columns, once it has one. */
    private final Map<CatalogColumn, Expression> values = new HashMap<>();

    private StoredInserts(
            InsertTarget.Table target,
            List<CatalogColumn> columns,
            List<String> partitionColumns,
            Environment environment) {
        this.target = target;
        this.partitionColumns = partitionColumns;
        this.environment = environment;
        this.columns = columns;
        byName = new NameIndex<>(columns, CatalogColumn::name, environment);
    }

    /** The spec has its format and its columns. */
    static Insertion resolve(InsertTarget.Table target, TableSpec spec, Plan query, Environment environment) {
        StructType schema = requireNonNull(spec.schema());
        List<String> partitionColumns = spec.partitionColumns().isEmpty()
                ? environment.catalog().open(spec).partitionColumns()
                : spec.partitionColumns();
        StoredInserts insert = new StoredInserts(
                target,
                schema.fields().stream()
                        .map(field -> new CatalogColumn(field.name(), field.type(), null))
                        .toList(),
                partitionColumns,
                environment);
        List<@Nullable String> staticPartitions = insert.fillStaticPartitions(NOT_PARTITION);
        insert.fillFrom(query.columns());
        WriteSpec write = WriteSpec.of(
                requireNonNull(spec.format()),
                spec.options(),
                schema,
                partitionColumns,
                target.overwrite() ? SaveMode.OVERWRITE : SaveMode.APPEND,
                environment.context().settings());
        return new Insertion(
                new Project(query, insert.outputs()), environment.catalog().create(write.under(staticPartitions)));
    }

    static Insertion resolve(
            InsertTarget.Table target,
            CatalogTable table,
            Relation written,
            Function<Relation, Plan> planner,
            Environment environment) {
        if (table.isView()) {
            throw CatalogErrors.notTable(table.name().toString());
        }
        StoredInserts insert = new StoredInserts(target, table.columns(), table.partitionColumns(), environment);
        List<@Nullable String> staticPartitions = insert.fillStaticPartitions(CatalogErrors.NO_PARTITION);
        Plan query = planner.apply(ColumnDefaults.inValues(written, insert.filledBy(List.of()), environment));
        insert.fillFrom(query.columns());
        SaveMode mode = target.overwrite() ? SaveMode.OVERWRITE : SaveMode.APPEND;
        return new Insertion(
                new Project(query, insert.outputs()), environment.catalog().create(table, mode, staticPartitions));
    }

    static Insertion resolve(InsertTarget.Directory target, Plan query, Environment environment) {
        StructType schema = Column.schemaOf(query.columns());
        Map<String, String> options = new HashMap<>(target.options());
        String format = target.format().equals("hive") ? HiveFormats.extract(options) : target.format();
        WriteSpec write = WriteSpec.of(
                format,
                options,
                schema,
                List.of(),
                SaveMode.OVERWRITE,
                environment.context().settings());
        return new Insertion(query, environment.catalog().create(write));
    }

    /** Returns the values as text, in the order of the partition columns. */
    private List<@Nullable String> fillStaticPartitions(Condition notPartition) {
        Set<String> named = new HashSet<>();
        for (InsertTarget.Partition partition : target.partition()) {
            if (partitionColumns.stream().noneMatch(column -> environment.same(column, partition.column()))) {
                throw notPartition
                        .error(
                                "%s is not among the table's partition columns, %s.",
                                Quoting.name(partition.column()), partitionColumns)
                        .at(partition.position());
            }
            if (!named.add(environment.fold(partition.column()))) {
                throw new Condition("DUPLICATE_KEY", "23505")
                        .error("PARTITION names %s twice.", Quoting.name(partition.column()))
                        .at(partition.position());
            }
            if (partition.value() != null) {
                CatalogColumn column = column(partition.column());
                values.put(column, constant(partition, column, environment));
            }
        }
        List<@Nullable String> texts = new ArrayList<>();
        for (String column : partitionColumns.subList(0, values.size())) {
            if (!(values.get(column(column)) instanceof Literal value)) {
                throw Condition.INVALID_PARTITION_OPERATION.error(
                        "PARTITION gives no value for %s, so it can give none for a later column.",
                        Quoting.name(column));
            }
            texts.add(Casts.text(value, environment.context()));
        }
        return texts;
    }

    /** As in Spark, a partition's value goes through its text, so '7' serves an INT and 7.5 does not. */
    static Literal constant(InsertTarget.Partition partition, CatalogColumn column, Environment environment) {
        DataType type = column.type();
        try {
            Expression value = Block.withoutInput(environment)
                    .binder(Clause.CONSTANT)
                    .bind(requireNonNull(partition.value()))
                    .value();
            if (!value.columns().isEmpty()) {
                throw Condition.INVALID_PARTITION_OPERATION.error("The value of a partition must be a constant.");
            }
            Expression text = environment.cast(value, ScalarType.STRING);
            return new Literal(
                    Literals.fold(
                            CharColumns.fitted(StoreAssignment.strictly(text, type, environment), column, environment)),
                    type);
        } catch (MullionException invalid) {
            throw invalid.at(partition.position());
        }
    }

    private void fillFrom(List<Column> given) {
        List<CatalogColumn> filled = filledBy(given);
        Inserts.checkCount(
                given.size(), filled.stream().map(CatalogColumn::name).toList());
        Set<CatalogColumn> fixed = Set.copyOf(values.keySet());
        for (int index = 0; index < given.size(); index++) {
            CatalogColumn column = filled.get(index);
            if (values.containsKey(column)) {
                throw (fixed.contains(column) ? STATIC_AND_LISTED : Condition.COLUMN_ALREADY_EXISTS)
                        .error("The column %s gets two values.", Quoting.name(column.name()));
            }
            values.put(column, StoreAssignment.assign(given.get(index), column.field(), target.byName(), environment));
        }
    }

    private List<CatalogColumn> filledBy(List<Column> given) {
        if (target.byName()) {
            return given.stream()
                    .map(column -> byName.first(column.name())
                            .orElseThrow(() -> INCOMPATIBLE_DATA_FOR_TABLE
                                    .sub("EXTRA_COLUMNS")
                                    .error("The table has no column %s.", Quoting.name(column.name()))))
                    .toList();
        }
        return target.columns().isEmpty()
                ? columns.stream().filter(column -> !values.containsKey(column)).toList()
                : target.columns().stream()
                        .map(name -> column(name.parts().getFirst()))
                        .toList();
    }

    private List<Named<Expression>> outputs() {
        List<Named<Expression>> outputs = new ArrayList<>();
        for (CatalogColumn column : columns) {
            Expression given = CharColumns.fitted(
                    values.containsKey(column) ? values.get(column) : ColumnDefaults.of(column, environment),
                    column,
                    environment);
            Expression value = column.nullable() ? given : NotNull.require(given, Quoting.name(column.name()));
            outputs.add(Named.fresh(column.name(), value));
        }
        return outputs;
    }

    private CatalogColumn column(String name) {
        return byName.first(name)
                .orElseThrow(() -> Quoting.suggest(
                        UNRESOLVED_COLUMN
                                .sub("WITH_SUGGESTION")
                                .error("The table has no column %s.", Quoting.name(name)),
                        name,
                        columns.stream().map(CatalogColumn::name).toList()));
    }
}
