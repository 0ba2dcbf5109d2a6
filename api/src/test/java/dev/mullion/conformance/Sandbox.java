package dev.mullion.conformance;

import dev.mullion.planner.catalog.CatalogTable;
import dev.mullion.planner.syntax.Relation;
import dev.mullion.planner.syntax.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells whether a mutated statement keeps to the test's folder, for which its text has {@code ${dir}}. */
final class Sandbox {
    /** Settings, classes, servers and sources that never end. */
    private static final Pattern NEVER = Pattern.compile(
            "(?is)^\\s*(re)?set\\b|\\b(jar|function|socket|kafka|jdbc|datagen|rate|print|monitor)\\b|://");

    private static final Pattern BEFORE_PATH = Pattern.compile("(?is).*(path|dir|location|refresh).*");
    private static final Pattern OWN_PATH = Pattern.compile("\\$\\{(dir|warehouse)}(/[\\w=*-]+(\\.\\w+)?)+");
    private static final List<String> FORMATS =
            List.of("csv", "tsv", "json", "parquet", "text", CatalogTable.HIVE_TEXT);

    private Sandbox() {}

    static boolean holds(String sql, Statement statement) {
        return !NEVER.matcher(sql).find()
                && SyntaxNodes.of(statement, Relation.Files.class).stream().allMatch(files -> isOwn(files.path()))
                && SyntaxNodes.of(statement, Relation.Table.class).stream().noneMatch(Sandbox::readsOtherFiles)
                && (statement instanceof Statement.Query || namesOnlyOwnPaths(Mutations.tokens(sql)));
    }

    private static boolean readsOtherFiles(Relation.Table table) {
        List<String> name = table.name();
        return name.size() > 1 && FORMATS.contains(name.getFirst().toLowerCase(Locale.ROOT)) && !isOwn(name.getLast());
    }

    private static boolean namesOnlyOwnPaths(List<String> tokens) {
        tokens.removeIf("="::equals);
        for (int i = 0; i + 1 < tokens.size(); i++) {
            String token = tokens.get(i).replace("`", "");
            String next = tokens.get(i + 1).replaceAll("['`]", "");
            boolean isPathKey = BEFORE_PATH.matcher(token).matches() && !token.contains("${");
            boolean isFormat = FORMATS.contains(token.toLowerCase(Locale.ROOT)) && next.equals(".");
            if (isFormat || (isPathKey && !isOwn(next) && !next.equalsIgnoreCase("TABLE"))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isOwn(String path) {
        return OWN_PATH.matcher(path).matches();
    }
}
