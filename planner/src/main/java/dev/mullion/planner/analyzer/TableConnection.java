package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.CONNECTOR_NOT_FOUND;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_TABLE_DEFINITION;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNRESOLVED_COLUMN;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.setting.Durations;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Expression;
import dev.mullion.planner.catalog.ConnectorSpec;
import dev.mullion.planner.catalog.ConnectorTable;
import dev.mullion.planner.catalog.TargetTable;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.TableDefinition;
import dev.mullion.planner.syntax.TableDefinition.Option;
import dev.mullion.planner.syntax.TableDefinition.Stored;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a declared table that concerns its connector: the stored columns, the key and the options. */
final class TableConnection {
    private static final String IDLE_OPTION = "scan.watermark.idle-timeout";
    private static final String DEAD_LETTER_OPTION = "scan.dead-letter-table";
    private static final String IDLE_SETTING = "table.exec.source.idle-timeout";

    private final TableDefinition definition;
    private final Environment environment;
    private final List<Stored> columns;
    private final List<Stored> physical;
    private final List<Stored> metadata;
    private final List<Integer> primaryKey;
    private final Set<Stored> keyColumns;

    TableConnection(TableDefinition definition, Environment environment) {
        this.definition = definition;
        this.environment = environment;
        columns = definition.stored().stream()
                .filter(column -> !column.isVirtual())
                .toList();
        physical = columns.stream().filter(Stored::isPhysical).toList();
        metadata = definition.stored().stream()
                .filter(column -> !column.isPhysical())
                .toList();
        primaryKey = positions(definition.primaryKey(), physical);
        keyColumns = primaryKey.stream().map(physical::get).collect(Collectors.toSet());
    }

    /** The columns that an INSERT fills, in the order they are declared. */
    List<Stored> columns() {
        return columns;
    }

    /** The columns as the connector reads them: the physical ones, and then the metadata. */
    List<Stored> readColumns() {
        return Stream.concat(physical.stream(), metadata.stream()).toList();
    }

    /** Positions among the physical columns. */
    List<Integer> primaryKey() {
        return primaryKey;
    }

    boolean isNullable(Stored column) {
        return column.field().nullable() && !keyColumns.contains(column);
    }

    /** The positions among {@link #columns} of some, none of which may be named twice. */
    List<Integer> positions(List<Expr.Name> names) {
        return positions(names, columns);
    }

    private List<Integer> positions(List<Expr.Name> names, List<Stored> among) {
        NameIndex<Stored> byName = new NameIndex<>(among, Stored::name, environment);
        Set<Integer> positions = new LinkedHashSet<>();
        for (Expr.Name written : names) {
            String name = written.parts().getFirst();
            List<Integer> found = byName.positionsOf(name);
            if (found.isEmpty()) {
                MullionException error = UNRESOLVED_COLUMN
                        .sub("WITH_SUGGESTION")
                        .error("%s stores no column named %s.", Quoting.name(definition.name()), Quoting.name(name));
                throw Quoting.suggest(
                        error.at(written.position()),
                        name,
                        among.stream().map(Stored::name).toList());
            }
            if (!positions.add(found.getFirst())) {
                throw INVALID_TABLE_DEFINITION
                        .error("The column %s is listed twice.", Quoting.name(name))
                        .at(written.position());
            }
        }
        return List.copyOf(positions);
    }

    /** After how long without rows the table stops holding other tables' watermarks back, or 0 for never. */
    long idleMillis() {
        Option own = definition.options().get(IDLE_OPTION);
        String text = own != null
                ? own.value()
                : environment.context().settings().values().getOrDefault(IDLE_SETTING, "0");
        return Durations.parse(text)
                .orElseThrow(() -> Condition.INVALID_OPTIONS
                        .error(
                                "%s must be a duration such as '30 s', not '%s'.",
                                own != null ? IDLE_OPTION : IDLE_SETTING, text)
                        .at(own != null ? own.position() : null))
                .toMillis();
    }

    /** Checks the options, if the connector is installed. A table can be declared without it. */
    void check() {
        declare().ifPresent(table -> new MetadataColumns(table, environment).check(metadata));
    }

    /** The table that gives the {@link #readColumns}. */
    ConnectorTable openSource() {
        ConnectorTable table = new MetadataColumns(open(), environment).addedTo(metadata);
        Option letters = definition.options().get(DEAD_LETTER_OPTION);
        if (letters == null) {
            return table;
        }
        if (environment.same(letters.value(), definition.name())) {
            throw INVALID_TABLE_DEFINITION.error(
                    "The table %s cannot take its own dead letters.", Quoting.name(definition.name()));
        }
        return table.withDeadLetters(new DeadLetterTable(letters.value(), environment)
                .resolve(definition.name(), table.letterType().orElseThrow()));
    }

    /** The table that takes what {@link #asWritten} gives. */
    TargetTable openTarget() {
        List<Stored> written = metadata.stream().filter(columns::contains).toList();
        return new MetadataColumns(open(), environment).addedTo(written).write();
    }

    /** The values of {@link #columns} as the connector takes them: the metadata last, and in its own types. */
    List<Named<Expression>> asWritten(List<Expression> values) {
        Index<Stored, Stored> positions = new Index<>(columns, column -> column);
        List<Named<Expression>> written = new ArrayList<>();
        for (Stored column : readColumns()) {
            if (!column.isVirtual()) {
                Expression value = values.get(positions.indexOf(column));
                if (!column.isPhysical()) {
                    value = environment.cast(
                            value,
                            new MetadataColumns(open(), environment)
                                    .writableFieldOf(column)
                                    .type());
                }
                written.add(Named.fresh(column.name(), value));
            }
        }
        return written;
    }

    ConnectorTable open() {
        return declare()
                .orElseThrow(() -> CONNECTOR_NOT_FOUND
                        .error(
                                "The table %s needs the connector '%s', and no such connector is installed.",
                                Quoting.name(definition.name()), connector().value())
                        .hint("The connectors are: "
                                + String.join(", ", environment.catalog().connectorNames()) + "."));
    }

    private Optional<ConnectorTable> declare() {
        Map<String, String> options = new LinkedHashMap<>();
        definition.options().forEach((key, option) -> options.put(key, option.value()));
        options.remove(TableDefinition.CONNECTOR);
        if (definition.eventTime() != null) {
            options.remove(IDLE_OPTION);
        }
        boolean hasDeadLetters = options.remove(DEAD_LETTER_OPTION) != null;
        List<Field> fields = physical.stream()
                .map(column -> new Field(column.name(), column.field().type(), isNullable(column)))
                .toList();
        String connector = connector().value().toLowerCase(Locale.ROOT);
        try {
            Optional<ConnectorTable> table = environment
                    .catalog()
                    .declare(new ConnectorSpec(
                            definition.name(), connector, options, new StructType(fields), primaryKey));
            if (hasDeadLetters && table.isPresent() && table.get().letterType().isEmpty()) {
                throw Condition.INVALID_OPTIONS.error(
                        "Table %s: the connector %s has no option '%s'.",
                        definition.name(), connector, DEAD_LETTER_OPTION);
            }
            return table;
        } catch (MullionException invalid) {
            throw invalid.at(placeOf(invalid));
        }
    }

    /** Connectors know no places, but quote the key of an option that they refuse. */
    private Position placeOf(MullionException refusal) {
        return definition.options().entrySet().stream()
                .filter(option -> refusal.reason().contains("option '" + option.getKey() + "'"))
                .map(option -> option.getValue().position())
                .findFirst()
                .orElse(definition.position());
    }

    private Option connector() {
        return requireNonNull(definition.options().get(TableDefinition.CONNECTOR));
    }
}
