package dev.mullion.benchmarks;

import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.FunctionDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The suite that has a query for each entry of the function table. The file {@code functions.toml} explains the components. */
record FunctionSuite(
        Set<String> unchecked,
        Set<String> approximate,
        Pattern costly,
        List<String> make,
        List<String> setup,
        Map<String, List<String>> columns,
        Map<String, List<String>> skipped,
        Map<String, String> query) {
    static final String NAME = "functions";

    /** Makes the data, and names the functions that it leaves out. */
    static Suite load(Path data, PrintWriter out) throws IOException, InterruptedException {
        FunctionSuite recipe = read();
        SuiteData.make(recipe.suiteOf(Map.of()), data);
        Map<String, List<String>> leftOut = new TreeMap<>(recipe.skipped);
        Map<String, Map<String, String>> queries = new TreeMap<>();
        try (Session session = Session.builder().create()) {
            recipe.setup.forEach(statement -> session.execute(statement.replace("${data}", data.toString())));
            recipe.calls(leftOut).forEach((name, call) -> {
                try {
                    queries.put(name, Map.of("sql", recipe.consumed(name, call, session)));
                } catch (MullionException refused) {
                    leftOut.computeIfAbsent(refused.reason(), first -> new ArrayList<>())
                            .add(name);
                }
            });
        }
        leftOut.forEach((reason, names) -> out.println("Not timed: " + String.join(" ", names) + " (" + reason + ")"));
        return recipe.suiteOf(queries);
    }

    static FunctionSuite read() throws IOException {
        try (InputStream text = FunctionSuite.class.getResourceAsStream(NAME + ".toml")) {
            return new TomlMapper().readValue(text, FunctionSuite.class);
        }
    }

    /** An expression or a query by each name. The functions that have none are added to {@code leftOut}. */
    Map<String, String> calls(Map<String, List<String>> leftOut) {
        Map<String, String> calls = new TreeMap<>(query);
        ExampleQuery examples = new ExampleQuery(columns);
        for (String name : FunctionTable.names()) {
            FunctionDefinition function = FunctionTable.find(name).orElseThrow();
            boolean isAlias = !function.names().getFirst().equals(name);
            if (!isAlias
                    && !calls.containsKey(name)
                    && skipped.values().stream().noneMatch(names -> names.contains(name))) {
                examples.of(function.example())
                        .ifPresentOrElse(
                                call -> calls.put(name, call),
                                () -> leftOut.computeIfAbsent("it takes no data", first -> new ArrayList<>())
                                        .add(name));
            }
        }
        return calls;
    }

    /** A query of one row, which depends on every value that the call gives. */
    private String consumed(String name, String call, Session session) {
        String rows = (call.startsWith("SELECT ") ? call : "SELECT " + call + " FROM t")
                .replaceAll("FROM t\\b", costly.matcher(name).matches() ? "FROM few" : "FROM many");
        StringJoiner names = new StringJoiner(", ");
        StringJoiner digests = new StringJoiner(", ");
        List<DataType> types = session.sql(rows).schema().types();
        for (int i = 0; i < types.size(); i++) {
            names.add("c" + i);
            digests.add(digest("c" + i, types.get(i), rows.contains("GROUP BY") || approximate.contains(name))
                    + (unchecked.contains(name) ? " IS NULL" : ""));
        }
        return "SELECT %s FROM (%s) AS results(%s)".formatted(digests, rows, names);
    }

    /** The last digits of an aggregated DOUBLE depend on the order of the rows. */
    private static String digest(String column, DataType type, boolean lastDigitsVary) {
        String form = type == ScalarType.DOUBLE && lastDigitsVary
                ? "sum(abs(%s))"
                : type == ScalarType.VARIANT
                        ? "sum(hash(to_json(%s)))"
                        : type instanceof MapType ? "sum(hash(map_keys(%1$s), map_values(%1$s)))" : "sum(hash(%s))";
        return form.formatted(column);
    }

    private Suite suiteOf(Map<String, Map<String, String>> queries) {
        List<Engine> engines = List.of(Engine.MULLION, Engine.SPARK);
        return new Suite(false, false, engines, 1, 0, null, make, Map.of("sql", setup), queries);
    }
}
