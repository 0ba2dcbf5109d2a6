package dev.mullion.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Column;
import dev.mullion.planner.catalog.CatalogErrors;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.HiveFormats;
import dev.mullion.planner.catalog.Metastore;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.SaveMode;
import dev.mullion.planner.catalog.TableFiles;
import dev.mullion.planner.catalog.TableSpec;
import dev.mullion.planner.catalog.TypeSql;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.catalog.WriteSpec;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.plan.Insertion;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.planner.syntax.Command;
import dev.mullion.planner.syntax.Command.IfExists;
import dev.mullion.planner.syntax.TableClauses;
import dev.mullion.session.Stores;
import dev.mullion.time.Micros;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out one CREATE TABLE or REPLACE TABLE. */
final class TableCreation {
    private final Commands commands;
    private final Command.CreateTable create;
    private final TableClauses clauses;
    private final QualifiedName name;
    private final boolean replaces;

    TableCreation(Commands commands, Command.CreateTable create) {
        this.commands = commands;
        this.create = create;
        clauses = create.clauses();
        name = commands.qualify(create.name());
        replaces = create.ifExists() == IfExists.REPLACE;
    }

    void run() {
        Commands.tolerating(Condition.TABLE_OR_VIEW_ALREADY_EXISTS, create.ifExists() == IfExists.IGNORE, () -> {
            checkName();
            Plan rows = create.query() == null ? null : commands.analyzer().analyze(create.query());
            CatalogTable table = define(rows);
            TableChecks.requireUnreserved(clauses.properties());
            new TableChecks(commands).check(table, rows != null);
            boolean isInferred =
                    rows == null && create.like() == null && clauses.columns().isEmpty();
            commands.store()
                    .createTable(
                            table,
                            replaces,
                            rows == null && !isInferred
                                    ? Metastore.Filling.NONE
                                    : staged -> {
                                        if (rows != null) {
                                            fill(staged, rows);
                                        }
                                        boolean hasFolders =
                                                !staged.partitionColumns().isEmpty();
                                        return hasFolders
                                                ? TableFiles.get()
                                                        .folderOf(staged, commands.settings)
                                                        .partitions()
                                                : List.of();
                                    });
            commands.session.caches().refresh();
        });
    }

    private void checkName() {
        requireNonNull(commands.database(List.of(name.database())));
        Optional<CatalogTable> old = commands.store().table(name);
        boolean isDeclared = commands.session.views().find(create.name()).orElse(null) instanceof View.Declared;
        if (isDeclared || (old.isPresent() && !replaces)) {
            throw CatalogErrors.tableExists(name);
        }
        if (old.isPresent() && old.get().isView()) {
            throw CatalogErrors.notTable(name.toString());
        }
        if (old.isEmpty() && create.mustExist()) {
            throw CatalogErrors.noTable(name);
        }
    }

    private CatalogTable define(@Nullable Plan rows) {
        CatalogTable model = create.like() != null
                        && commands.view(create.like()) instanceof View.Stored(CatalogTable like)
                        && !like.isView()
                ? like
                : null;
        CatalogTable.Storage storage = storage(model);
        List<CatalogColumn> columns = clauses.columns();
        List<String> partitionColumns = model == null ? clauses.partitionColumns() : model.partitionColumns();
        if (create.like() != null) {
            columns = model != null
                    ? model.columns()
                    : commands.columns(create.like()).stream()
                            .map(column -> nullable(column.name(), column.type()))
                            .toList();
        } else if (rows != null) {
            columns = rows.columns().stream()
                    .map(column -> nullable(column.name(), column.type()))
                    .toList();
        } else if (columns.isEmpty()) {
            TableSpec found = infer(storage);
            columns = requireNonNull(found.schema()).fields().stream()
                    .map(field -> nullable(field.name(), field.type()))
                    .toList();
            partitionColumns = found.partitionColumns();
            Map<String, String> settled = new HashMap<>(found.options());
            settled.remove("path");
            settled.putAll(storage.options());
            storage = storage.withOptions(settled);
        }
        commands.requireDistinct(columns.stream().map(CatalogColumn::name).toList(), "The table " + name);
        commands.requireDistinct(partitionColumns, "The partitioning of " + name);
        List<CatalogColumn> all = columns;
        List<CatalogColumn> keys =
                partitionColumns.stream().map(key -> partitionColumn(key, all)).toList();
        return new CatalogTable(
                        name,
                        "",
                        Stream.concat(all.stream().filter(column -> !keys.contains(column)), keys.stream())
                                .toList(),
                        new CatalogTable.Storage(
                                storage.format(),
                                storage.isHive(),
                                storage.options(),
                                keys.stream().map(CatalogColumn::name).toList(),
                                storage.location(),
                                storage.managed()),
                        clauses.comment(),
                        Map.of(),
                        commands.context.now() / Micros.PER_MILLISECOND)
                .withProperties(clauses.properties(), List.of());
    }

    /** Without partition columns. */
    private CatalogTable.Storage storage(@Nullable CatalogTable model) {
        Map<String, String> options = new TreeMap<>();
        String format = requireNonNullElse(
                clauses.format(),
                commands.settings
                        .values()
                        .getOrDefault("spark.sql.sources.default", "parquet")
                        .toLowerCase(Locale.ROOT));
        boolean isHive = format.equals("hive");
        if (model != null && clauses.format() == null) {
            options.putAll(model.storage().options());
            options.remove(CatalogTable.REQUIRED_COLUMNS);
            format = model.storage().format();
            isHive = model.storage().isHive();
        }
        options.putAll(clauses.options());
        if (format.equals("hive")) {
            format = HiveFormats.extract(options);
        }
        boolean isFiles = TableFiles.get().isFileFormat(format);
        String location = isFiles ? Locations.absolute(options.remove("path")) : null;
        if (clauses.external() && isFiles && location == null) {
            throw new Condition("INVALID_EMPTY_LOCATION", "42K05").error("An external table needs a LOCATION.");
        }
        return new CatalogTable.Storage(format, isHive, options, List.of(), location, isFiles && location == null);
    }

    private TableSpec infer(CatalogTable.Storage storage) {
        if (storage.managed() || !clauses.partitionColumns().isEmpty()) {
            throw Condition.UNABLE_TO_INFER_SCHEMA.error(
                    "The table %s needs a list of columns, a query, or only the LOCATION of files that tell them.",
                    name);
        }
        Map<String, String> options = new HashMap<>(storage.options());
        if (storage.location() != null) {
            options.put("path", storage.location());
        }
        return commands.session.connectors().withSchema(storage.format(), options, null, commands.settings);
    }

    private void fill(CatalogTable table, Plan rows) {
        CatalogTable.Storage storage = table.storage();
        SaveMode mode = storage.managed() ? SaveMode.APPEND : replaces ? SaveMode.OVERWRITE : SaveMode.ERROR_IF_EXISTS;
        if (mode == SaveMode.ERROR_IF_EXISTS && storage.location() != null) {
            if (TableFiles.get().folderOf(table, commands.settings).hasFiles()) {
                throw Condition.LOCATION_ALREADY_EXISTS.error(
                        "The table %s cannot be written to %s, which holds files.", name, storage.location());
            }
            mode = SaveMode.APPEND;
        }
        StructType schema = Column.schemaOf(rows.columns()).withNullableFields();
        WriteSpec spec = Stores.writeSpec(table, schema, mode, commands.settings);
        Map<String, String> options = new HashMap<>(spec.options());
        options.remove("partitionoverwritemode");
        WriteSpec whole =
                new WriteSpec(spec.format(), options, schema, spec.partitionColumns(), mode, List.of(), false);
        commands.insert(
                List.of(new Insertion(rows, commands.session.connectors().create(whole, commands.settings))));
    }

    private CatalogColumn partitionColumn(String key, List<CatalogColumn> columns) {
        return columns.stream()
                .filter(column -> commands.same(column.name(), key))
                .findFirst()
                .orElseThrow(() -> new Condition("COLUMN_NOT_DEFINED_IN_TABLE", "42703")
                        .error("The table %s has no column %s to partition by.", name, key));
    }

    /** Whatever a query promises of its values, later rows may hold NULL at any depth. */
    static CatalogColumn nullable(String name, DataType type) {
        return new CatalogColumn(name, SqlParser.parseType(TypeSql.of(type)), null);
    }
}
