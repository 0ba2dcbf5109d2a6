package dev.mullion.function;

import dev.mullion.function.aggregate.AggregateFunctions;
import dev.mullion.function.datetime.DatetimeFunctions;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.encoded.CsvFunctions;
import dev.mullion.function.encoded.JsonFunctions;
import dev.mullion.function.encoded.JsonQueries;
import dev.mullion.function.encoded.VariantFunctions;
import dev.mullion.function.encoded.XPathFunctions;
import dev.mullion.function.encoded.XmlFunctions;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.general.GeneralFunctions;
import dev.mullion.function.generator.GeneratorFunctions;
import dev.mullion.function.place.PlaceFunctions;
import dev.mullion.function.session.SessionFunctions;
import dev.mullion.function.sketch.SketchFunctions;
import dev.mullion.function.window.WindowFunctions;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Every function, by name. Operators are functions too:
 *
 * <ul>
 *   <li>{@code + - * / % div & | ^ ~ << >> >>> negative positive} and {@code concat} for {@code ||};
 *   <li>{@code = <=> < <= > >= != not and or isnull isnotnull}, where {@code and} and {@code or} take any number;
 *   <li>{@code in(value, candidates...)}, {@code between(value, low, high)}, {@code like(text, pattern[, escape])},
 *       {@code ilike} and {@code rlike};
 *   <li>{@code when(condition, value, ..., [otherwise])} for CASE, and {@code getitem(array or map, subscript)};
 *   <li>{@code extract(field, source)}, {@code timestampadd(unit, ...)} and {@code timestampdiff(unit, ...)}, whose
 *       first argument is a string literal.
 * </ul>
 *
 * {@code count(*)} is {@code count(1)}. Casts are bound by {@link dev.mullion.function.cast.Casts}.
 */
public final class FunctionTable {
    private static final Map<String, FunctionDefinition> BY_NAME = index(List.of(
            GeneralFunctions.definitions(),
            DatetimeFunctions.definitions(),
            PlaceFunctions.definitions(),
            SessionFunctions.definitions(),
            AggregateFunctions.definitions(),
            SketchFunctions.definitions(),
            GeneratorFunctions.definitions(),
            JsonFunctions.definitions(),
            JsonQueries.definitions(),
            CsvFunctions.definitions(),
            VariantFunctions.definitions(),
            XmlFunctions.definitions(),
            XPathFunctions.definitions(),
            WindowFunctions.definitions()));

    private FunctionTable() {}

    public static Optional<FunctionDefinition> find(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)));
    }

    /** All names and aliases, sorted. */
    public static List<String> names() {
        return BY_NAME.keySet().stream().sorted().toList();
    }

    /** Binds a scalar function that is known to exist, for expressions that the planner writes itself. */
    public static Expression call(String name, BindContext context, Expression... arguments) {
        return find(name).orElseThrow().bindScalar(new Invocation(name, List.of(arguments), context));
    }

    private static Map<String, FunctionDefinition> index(List<List<FunctionDefinition>> families) {
        Map<String, FunctionDefinition> byName = new HashMap<>();
        for (List<FunctionDefinition> family : families) {
            for (FunctionDefinition definition : family) {
                for (String name : definition.names()) {
                    if (byName.put(name, definition) != null) {
                        throw new IllegalStateException(name + " is declared twice");
                    }
                }
            }
        }
        return byName;
    }
}
