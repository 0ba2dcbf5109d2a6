package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.planner.catalog.TypeSql;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the syntax records that the parser builds from text, from the arguments of the Java API. */
final class Syntax {
    static final Expr.Star STAR = new Expr.Star(List.of(), List.of(), null);

    private static final Pattern NAME_PART = Pattern.compile("\\G(?:`((?:[^`]|``)*+)`|([^`.]++))(?:\\.(?!$)|$)");

    private static final int DESCRIBED_LEVELS = 12;

    private Syntax() {}

    /** A column, a field or a star. Dots separate the parts, unless they are inside backquotes. */
    static Expr name(String text) {
        if (text.equals("*")) {
            return STAR;
        }
        return text.endsWith(".*")
                ? new Expr.Star(parts(text.substring(0, text.length() - 2)), List.of(), null)
                : new Expr.Name(parts(text), null);
    }

    static List<String> parts(String name) {
        List<String> parts = new ArrayList<>();
        Matcher part = NAME_PART.matcher(name);
        int end = 0;
        while (part.find()) {
            parts.add(part.group(1) == null ? part.group(2) : part.group(1).replace("``", "`"));
            end = part.end();
        }
        if (end < name.length()) {
            throw new Condition("INVALID_ATTRIBUTE_NAME_SYNTAX", "42601")
                    .error("%s is not a valid name.", name)
                    .hint("Put a part that has a dot inside backquotes, and double a backquote within them.");
        }
        return parts.isEmpty() ? List.of(name) : parts;
    }

    static List<Column> columns(String first, String... others) {
        return Stream.concat(Stream.of(first), Stream.of(others))
                .map(functions::col)
                .toList();
    }

    static List<Column> columns(String[] names) {
        return Stream.of(names).map(functions::col).toList();
    }

    /** A {@link Column}'s expression, or a literal. A type stands for its SQL text. */
    static Expr value(@Nullable Object value) {
        if (value instanceof Column column) {
            return column.expr;
        }
        if (value instanceof DataType type) {
            return value(TypeSql.of(type));
        }
        DataType type = value instanceof BigDecimal decimal
                ? typeOf(decimal)
                : JavaTypes.ofValues(Collections.singleton(value));
        return new Expr.Literal(JavaValues.toStored(value, type, true), type, null);
    }

    /** Even without entries it is a map of strings. */
    static Column options(Map<String, String> options) {
        return functions.lit(options).cast(DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType));
    }

    private static DataType typeOf(BigDecimal value) {
        int scale = Math.clamp(value.scale(), 0, DecimalType.MAX_PRECISION);
        long digits = (long) Math.max(value.precision() - value.scale(), 0) + scale;
        return new DecimalType(Math.clamp(digits, 1, DecimalType.MAX_PRECISION), scale);
    }

    static Column call(String function, @Nullable Object... arguments) {
        return call(function, Expr.Modifiers.NONE, Arrays.asList(arguments));
    }

    /** A call whose last arguments are the elements of {@code rest}. */
    static Column callWithRest(String function, @Nullable Object[] rest, Object... first) {
        return call(
                function,
                Expr.Modifiers.NONE,
                Stream.concat(Stream.of(first), Stream.of(rest)).toList());
    }

    static Column call(String function, Expr.Modifiers modifiers, List<?> arguments) {
        List<Expr> values = Column.expand(arguments.stream().map(functions::lit).toList());
        return new Column(new Expr.Call(function, values, modifiers, null));
    }

    /** Enough of an expression for a person to know it again. */
    static String describe(Expr expr) {
        return describe(expr, DESCRIBED_LEVELS);
    }

    private static String describe(Expr expr, int levels) {
        Function<Expr, String> part = inner -> levels == 0 ? "..." : describe(inner, levels - 1);
        return switch (expr) {
            case Expr.Name name -> String.join(".", name.parts());
            case Expr.Star star -> "*";
            case Expr.Literal literal -> String.valueOf(JavaValues.toJava(literal.value(), literal.type()));
            case Expr.Alias alias -> part.apply(alias.value()) + " AS " + alias.name();
            case Expr.Cast cast ->
                "CAST(" + part.apply(cast.value()) + " AS " + cast.type().sql() + ")";
            case Expr.Extract extract -> part.apply(extract.base()) + "[" + part.apply(extract.key()) + "]";
            case Expr.Over over -> part.apply(over.call()) + " OVER (...)";
            case Expr.Call call ->
                call.arguments().stream().map(part).collect(Collectors.joining(", ", call.name() + "(", ")"));
            default -> expr.getClass().getSimpleName().toUpperCase(Locale.ROOT) + " ...";
        };
    }

    static List<Ordering> orderings(List<Column> keys) {
        return keys.stream()
                .flatMap(key -> Column.expand(List.of(key)).stream()
                        .map(each -> new Ordering(
                                each.unaliased(),
                                key.ordering().ascending(),
                                key.ordering().nullsFirst())))
                .toList();
    }
}
