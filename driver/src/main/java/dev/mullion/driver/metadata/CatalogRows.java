package dev.mullion.driver.metadata;

import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.command.Commands;
import dev.mullion.command.Inquiries;
import dev.mullion.command.Inquiries.Listed;
import dev.mullion.driver.result.JdbcType;
import dev.mullion.function.definition.FunctionHelp;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.View;
import dev.mullion.planner.syntax.CatalogColumn;
import dev.mullion.session.SessionState;
import dev.mullion.session.TemporaryViews;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as rows of {@link DatabaseMetaData}, in the order that JDBC prescribes. What is temporary or built in has no
 * catalog and no schema, but is found under the catalog's name too, since tools give that with every question.
 */
record CatalogRows(Session session) {
    private static final String CATALOG = QualifiedName.CATALOG;
    private static final String GLOBAL = TemporaryViews.GLOBAL_DATABASE;

    List<Map<String, ?>> catalogs() {
        return List.of(Map.of("TABLE_CAT", CATALOG));
    }

    static List<Map<String, ?>> tableTypes() {
        return Stream.of("GLOBAL TEMPORARY", "LOCAL TEMPORARY", "TABLE", "VIEW")
                .<Map<String, ?>>map(type -> Map.of("TABLE_TYPE", type))
                .toList();
    }

    List<Map<String, ?>> schemas(Predicate<String> catalog, Predicate<String> schema) {
        return databases(catalog, schema)
                .<Map<String, ?>>map(name -> Map.of("TABLE_SCHEM", name, "TABLE_CATALOG", CATALOG))
                .toList();
    }

    private Stream<String> databases(Predicate<String> catalog, Predicate<String> schema) {
        boolean hasGlobal = !FrontEnd.state(session).views().names(true).isEmpty();
        return Stream.concat(commands().store().databases().stream(), hasGlobal ? Stream.of(GLOBAL) : Stream.of())
                .filter(name -> catalog.test(CATALOG) && schema.test(name))
                .sorted();
    }

    private static boolean wantsUnqualified(Predicate<String> catalog, Predicate<String> schema) {
        return (catalog.test("") || catalog.test(CATALOG)) && schema.test("");
    }

    private Stream<Listed> listed(Predicate<String> catalog, Predicate<String> schema, Predicate<String> table) {
        Inquiries inquiries = new Inquiries(commands());
        Stream<Listed> temporary = FrontEnd.state(session).views().names(false).stream()
                .filter(name -> wantsUnqualified(catalog, schema))
                .map(name -> new Listed("", name, true));
        Stream<Listed> qualified = databases(catalog, schema)
                .flatMap(database -> inquiries.tables(List.of(database), null).stream())
                .filter(listed -> !listed.database().isEmpty());
        return Stream.concat(temporary, qualified)
                .filter(listed -> table.test(listed.name()))
                .sorted(Comparator.comparing(Listed::database).thenComparing(Listed::name));
    }

    List<Map<String, ?>> tables(
            Predicate<String> catalog, Predicate<String> schema, Predicate<String> table, String @Nullable [] types) {
        Commands commands = commands();
        return listed(catalog, schema, table)
                .<Map<String, ?>>flatMap(
                        listed -> commands.find(listed.parts()).map(view -> table(listed, view)).stream())
                .filter(row -> types == null || Arrays.asList(types).contains(String.valueOf(row.get("TABLE_TYPE"))))
                .sorted(Comparator.comparing(row -> String.valueOf(row.get("TABLE_TYPE"))))
                .toList();
    }

    private static Map<String, ?> table(Listed listed, View view) {
        Map<String, @Nullable Object> row = nameOf(listed);
        if (view instanceof View.Stored(CatalogTable stored)) {
            row.put("TABLE_TYPE", stored.isView() ? "VIEW" : "TABLE");
            row.put("REMARKS", stored.comment());
        } else {
            row.put("TABLE_TYPE", listed.database().isEmpty() ? "LOCAL TEMPORARY" : "GLOBAL TEMPORARY");
        }
        return row;
    }

    private static Map<String, @Nullable Object> nameOf(Listed table) {
        Map<String, @Nullable Object> row = new HashMap<>(Map.of("TABLE_NAME", table.name()));
        if (!table.database().isEmpty()) {
            row.putAll(Map.of("TABLE_CAT", CATALOG, "TABLE_SCHEM", table.database()));
        }
        return row;
    }

    List<Map<String, ?>> columns(
            Predicate<String> catalog, Predicate<String> schema, Predicate<String> table, Predicate<String> column) {
        List<Listed> tables = listed(catalog, schema, table).toList();
        List<Map<String, ?>> rows = new ArrayList<>();
        for (Listed listed : tables) {
            List<CatalogColumn> columns =
                    tables.size() == 1 ? commands().columns(listed.parts()) : columnsIfReadable(listed);
            for (int i = 0; i < columns.size(); i++) {
                if (column.test(columns.get(i).name())) {
                    rows.add(column(listed, columns.get(i), i + 1));
                }
            }
        }
        return rows;
    }

    /** Tools ask for all columns at once, which one view whose files are gone must not spoil. Alone, it gives its error. */
    private List<CatalogColumn> columnsIfReadable(Listed table) {
        try {
            return commands().columns(table.parts());
        } catch (MullionException unreadable) {
            return List.of();
        }
    }

    private static Map<String, ?> column(Listed table, CatalogColumn column, int position) {
        JdbcType type = JdbcType.of(column.type());
        Map<String, @Nullable Object> row = nameOf(table);
        row.put("COLUMN_NAME", column.name());
        row.put("DATA_TYPE", type.code());
        row.put("TYPE_NAME", JdbcType.name(column.type()));
        int size = column.length() == null ? type.precision() : column.length().characters();
        row.put("COLUMN_SIZE", size == 0 ? null : (Object) size);
        row.put("DECIMAL_DIGITS", type.hasScale() ? (Object) type.scale() : null);
        row.put("NUM_PREC_RADIX", column.type().isNumeric() ? (Object) 10 : null);
        row.put("NULLABLE", column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls);
        row.put("REMARKS", column.comment());
        row.put("COLUMN_DEF", column.defaultValue());
        row.put("CHAR_OCTET_LENGTH", column.type() == ScalarType.STRING ? (Object) type.precision() : null);
        row.put("ORDINAL_POSITION", position);
        row.put("IS_NULLABLE", column.nullable() ? "YES" : "NO");
        row.put("IS_AUTOINCREMENT", "NO");
        row.put("IS_GENERATEDCOLUMN", "NO");
        return row;
    }

    List<Map<String, ?>> functions(Predicate<String> catalog, Predicate<String> schema, Predicate<String> function) {
        List<Map<String, ?>> rows = new ArrayList<>();
        if (wantsUnqualified(catalog, schema)) {
            Map<String, FunctionHelp> builtIn = Analyzer.builtInFunctions();
            Set<String> names = new TreeSet<>(builtIn.keySet());
            names.addAll(FrontEnd.state(session).views().functionNames());
            names.stream().filter(function).forEach(name -> rows.add(function(name, builtIn.get(name))));
        }
        databases(catalog, schema).filter(database -> !database.equals(GLOBAL)).forEach(database -> {
            for (String name : commands().store().functions(database).stream()
                    .filter(function)
                    .sorted()
                    .toList()) {
                Map<String, Object> row = function(name, null);
                row.putAll(Map.of("FUNCTION_CAT", CATALOG, "FUNCTION_SCHEM", database));
                rows.add(row);
            }
        });
        return rows;
    }

    private static Map<String, Object> function(String name, @Nullable FunctionHelp help) {
        Map<String, Object> row = new HashMap<>(Map.of("FUNCTION_NAME", name, "SPECIFIC_NAME", name));
        if (help == null) {
            row.put("FUNCTION_TYPE", DatabaseMetaData.functionResultUnknown);
        } else {
            boolean givesRows = help.kind().equals("generator");
            row.put(
                    "FUNCTION_TYPE",
                    givesRows ? DatabaseMetaData.functionReturnsTable : DatabaseMetaData.functionNoTable);
            row.put("REMARKS", help.function().doc());
        }
        return row;
    }

    private Commands commands() {
        SessionState state = FrontEnd.state(session);
        return new Commands(state, state.context());
    }
}
