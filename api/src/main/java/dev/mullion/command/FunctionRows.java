package dev.mullion.command;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.definition.FunctionHelp;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.planner.catalog.Catalog;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The answers of SHOW FUNCTIONS and DESCRIBE FUNCTION. */
public final class FunctionRows {
    private FunctionRows() {}

    public static Plan names(Statement.ShowFunctions show, Catalog catalog) {
        Predicate<String> fits = NamePattern.of(show.pattern());
        Stream<String> builtIn = show.builtIn() ? Analyzer.builtInFunctions().keySet().stream() : Stream.of();
        Stream<String> users = show.users() ? catalog.functionNames().stream() : Stream.of();
        return CommandRows.column(
                "function",
                Stream.concat(builtIn, users)
                        .filter(name -> fits.test(name.substring(name.lastIndexOf('.') + 1)))
                        .distinct()
                        .sorted()
                        .toList());
    }

    public static Plan description(Statement.DescribeFunction describe, Catalog catalog) {
        String name = describe.name().toLowerCase(Locale.ROOT);
        FunctionHelp help = catalog.function(name)
                .map(function -> new FunctionHelp(name, function))
                .or(() -> Optional.ofNullable(Analyzer.builtInFunctions().get(name)))
                .orElseThrow(() -> Condition.UNRESOLVED_ROUTINE
                        .error("There is no function named %s.", name)
                        .at(describe.position())
                        .hint("SHOW FUNCTIONS LIKE '*text*' lists the names that contain some text."));
        List<String> lines = new ArrayList<>(List.of("Function: " + name, "Kind: " + help.kind()));
        help.usage().forEach(usage -> lines.add("Usage: " + usage));
        lines.add(help.function().doc());
        if (!help.exampleQuery().isEmpty()) {
            lines.add("Example: " + help.exampleQuery());
        }
        return CommandRows.column("function_desc", lines);
    }
}
