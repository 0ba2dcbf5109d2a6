package dev.mullion;

import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The members of {@link functions} that are more than a call by name. The others are derived from the function table. */
@ApiOfFunctionTable
class SpecialFunctions extends UserFunctions {
    private static final Expr.Modifiers DISTINCT = new Expr.Modifiers(true, null, false);
    private static final Expr.Modifiers IGNORE_NULLS = new Expr.Modifiers(false, null, true);

    /** Numbers the variables of lambdas, so that an inner one hides neither an outer one nor a column. */
    private static final AtomicLong VARIABLES = new AtomicLong();

    /** A function of three columns. */
    public interface Function3 {
        Column apply(Column first, Column second, Column third);
    }

    SpecialFunctions() {}

    /** The column of that name. Dots lead to a table's column or a struct's field, unless they are inside backquotes. */
    public static Column col(String name) {
        return new Column(Syntax.name(name));
    }

    /** The same as {@link #col}. */
    public static Column column(String name) {
        return col(name);
    }

    /** A constant: any value that a {@link Row} can hold, a {@code java.sql} date or time, an array or a record. */
    public static Column lit(@Nullable Object value) {
        return value instanceof Column column ? column : new Column(Syntax.value(value));
    }

    /** An expression in SQL. */
    public static Column expr(String sql) {
        return new Column(SqlParser.parseExpression(sql));
    }

    /** A call of any function, also of one that was registered. */
    public static Column call_function(String name, Column... arguments) {
        return Syntax.callWithRest(name.toLowerCase(Locale.ROOT), arguments);
    }

    /** The same as {@link #call_function}. */
    public static Column call_udf(String name, Column... arguments) {
        return call_function(name, arguments);
    }

    /** The same as {@link #call_function}. */
    public static Column callUDF(String name, Column... arguments) {
        return call_function(name, arguments);
    }

    /** The first branch of a CASE, which {@link Column#when} and {@link Column#otherwise} continue. */
    public static Column when(Column condition, @Nullable Object value) {
        return new Column(
                new Expr.Case(null, List.of(new Expr.Branch(condition.expr, Syntax.value(value))), null, null));
    }

    /** Marks a side of a join as small enough for every thread to see all of it. */
    public static DataFrame broadcast(DataFrame frame) {
        return frame.hint("broadcast");
    }

    /** As {@link Column#asc}. */
    public static Column asc(String name) {
        return col(name).asc();
    }

    /** As {@link Column#asc_nulls_first}. */
    public static Column asc_nulls_first(String name) {
        return col(name).asc_nulls_first();
    }

    /** As {@link Column#asc_nulls_last}. */
    public static Column asc_nulls_last(String name) {
        return col(name).asc_nulls_last();
    }

    /** As {@link Column#desc}. */
    public static Column desc(String name) {
        return col(name).desc();
    }

    /** As {@link Column#desc_nulls_first}. */
    public static Column desc_nulls_first(String name) {
        return col(name).desc_nulls_first();
    }

    /** As {@link Column#desc_nulls_last}. */
    public static Column desc_nulls_last(String name) {
        return col(name).desc_nulls_last();
    }

    /** The number of distinct combinations that have no NULL. */
    public static Column count_distinct(Column first, Column... others) {
        return Syntax.call(
                "count",
                DISTINCT,
                Stream.concat(Stream.of(first), Stream.of(others)).toList());
    }

    /** The same as {@link #count_distinct}. */
    public static Column countDistinct(Column first, Column... others) {
        return count_distinct(first, others);
    }

    /** As {@link #count_distinct}. */
    public static Column countDistinct(String first, String... others) {
        return Syntax.call("count", DISTINCT, Syntax.columns(first, others));
    }

    /** The sum of the distinct values. */
    public static Column sum_distinct(Column value) {
        return Syntax.call("sum", DISTINCT, List.of(value));
    }

    /** The same as {@link #sum_distinct}. */
    public static Column sumDistinct(Column value) {
        return sum_distinct(value);
    }

    /** As {@link #sum_distinct}. */
    public static Column sumDistinct(String name) {
        return sum_distinct(col(name));
    }

    /** The distinct values joined with a delimiter, if one is given. */
    public static Column listagg_distinct(Column... arguments) {
        return Syntax.call("listagg", DISTINCT, List.of(arguments));
    }

    /** The value so many rows before this one, perhaps counting only the rows that have one. */
    public static Column lag(Column value, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
        return Syntax.call("lag", nulls(ignoreNulls), Arrays.asList(value, offset, otherwise));
    }

    /** The value so many rows after this one, perhaps counting only the rows that have one. */
    public static Column lead(Column value, int offset, @Nullable Object otherwise, boolean ignoreNulls) {
        return Syntax.call("lead", nulls(ignoreNulls), Arrays.asList(value, offset, otherwise));
    }

    /** The frame's value at a position from 1, perhaps counting only the rows that have one. */
    public static Column nth_value(Column value, int position, boolean ignoreNulls) {
        return Syntax.call("nth_value", nulls(ignoreNulls), List.of(value, position));
    }

    /** The text without these characters at both ends. */
    public static Column trim(Column text, String characters) {
        return Syntax.call("trim", characters, text);
    }

    /** The text without these characters at both ends. */
    public static Column trim(Column text, Column characters) {
        return Syntax.call("trim", characters, text);
    }

    /** The text without these characters at its start. */
    public static Column ltrim(Column text, String characters) {
        return Syntax.call("ltrim", characters, text);
    }

    /** The text without these characters at its start. */
    public static Column ltrim(Column text, Column characters) {
        return Syntax.call("ltrim", characters, text);
    }

    /** The text without these characters at its end. */
    public static Column rtrim(Column text, String characters) {
        return Syntax.call("rtrim", characters, text);
    }

    /** The text without these characters at its end. */
    public static Column rtrim(Column text, Column characters) {
        return Syntax.call("rtrim", characters, text);
    }

    /** A random number from 0 up to 1. This column gives the same numbers wherever it is used. */
    public static Column rand() {
        return Syntax.call("rand", Sampling.newSeed());
    }

    /** A random number from the standard normal distribution. This column gives the same numbers wherever it is used. */
    public static Column randn() {
        return Syntax.call("randn", Sampling.newSeed());
    }

    /** A struct whose fields have the names of the columns. */
    public static Column struct(Column... fields) {
        return Syntax.callWithRest("struct", fields);
    }

    /** A struct of these columns. */
    public static Column struct(String first, String... others) {
        return Syntax.call("struct", Syntax.columns(first, others).toArray());
    }

    /** 1 in the rows of a rollup or cube that are not grouped by this key, and 0 in the others. */
    public static Column grouping(Column key) {
        return Syntax.call("grouping", key);
    }

    /** As {@link #grouping(Column)}. */
    public static Column grouping(String key) {
        return grouping(col(key));
    }

    /** The {@link #grouping(Column)} of each key as the bits of one number. */
    public static Column grouping_id(Column... keys) {
        return Syntax.callWithRest("grouping_id", keys);
    }

    /** As {@link #grouping_id(Column...)}. */
    public static Column grouping_id(String first, String... others) {
        return Syntax.call("grouping_id", Syntax.columns(first, others).toArray());
    }

    /** The URI of the file that the row was read from, or the empty string if there is none. */
    public static Column input_file_name() {
        return Syntax.call("input_file_name");
    }

    /** The {@code file_block_start} of the row's {@code _metadata}, or -1 if the row is not from a file. */
    public static Column input_file_block_start() {
        return Syntax.call("input_file_block_start");
    }

    /** The {@code file_block_length} of the row's {@code _metadata}, or -1 if the row is not from a file. */
    public static Column input_file_block_length() {
        return Syntax.call("input_file_block_length");
    }

    /** The tumbling window that a time falls in, as a struct of {@code start} and {@code end}. */
    public static Column window(Column time, String duration) {
        return Syntax.call("window", time, duration);
    }

    /** Each of the sliding windows that a time falls in. */
    public static Column window(Column time, String duration, String slide) {
        return Syntax.call("window", time, duration, slide);
    }

    /** As {@link #window(Column, String, String)}, with the windows shifted from the epoch by {@code startTime}. */
    public static Column window(Column time, String duration, String slide, String startTime) {
        return Syntax.call("window", time, duration, slide, startTime);
    }

    /** As a key of {@code groupBy}, the session that a time belongs to, which ends after a gap without rows. */
    public static Column session_window(Column time, String gap) {
        return session_window(time, lit(gap));
    }

    /** As {@link #session_window(Column, String)}, with a gap for each row. */
    public static Column session_window(Column time, Column gap) {
        return Syntax.call("session_window", time, gap);
    }

    /** The last microsecond of a window. */
    public static Column window_time(Column window) {
        return Syntax.call("window_time", window);
    }

    /** The result for each element. */
    public static Column transform(Column array, UnaryOperator<Column> function) {
        return Syntax.call("transform", array, lambda(function));
    }

    /** The result for each element, given also its index from 0. */
    public static Column transform(Column array, BinaryOperator<Column> function) {
        return Syntax.call("transform", array, lambda(function));
    }

    /** The elements that meet the condition. */
    public static Column filter(Column array, UnaryOperator<Column> function) {
        return Syntax.call("filter", array, lambda(function));
    }

    /** The elements that meet the condition, given also its index from 0. */
    public static Column filter(Column array, BinaryOperator<Column> function) {
        return Syntax.call("filter", array, lambda(function));
    }

    /** Whether any element meets the condition. */
    public static Column exists(Column array, UnaryOperator<Column> function) {
        return Syntax.call("exists", array, lambda(function));
    }

    /** Whether all elements meet the condition. */
    public static Column forall(Column array, UnaryOperator<Column> function) {
        return Syntax.call("forall", array, lambda(function));
    }

    /** Sorts by a comparison that gives a negative number, 0 or a positive one. */
    public static Column array_sort(Column array, BinaryOperator<Column> comparison) {
        return Syntax.call("array_sort", array, lambda(comparison));
    }

    /** Merges the elements into {@code start} one by one. */
    public static Column aggregate(Column array, Column start, BinaryOperator<Column> merge) {
        return aggregate(array, start, merge, result -> result);
    }

    /** Merges the elements into {@code start} one by one, and then finishes the result. */
    public static Column aggregate(
            Column array, Column start, BinaryOperator<Column> merge, UnaryOperator<Column> finish) {
        return Syntax.call("aggregate", array, start, lambda(merge), lambda(finish));
    }

    /** Merges the elements into {@code start} one by one. */
    public static Column reduce(Column array, Column start, BinaryOperator<Column> merge) {
        return reduce(array, start, merge, result -> result);
    }

    /** Merges the elements into {@code start} one by one, and then finishes the result. */
    public static Column reduce(
            Column array, Column start, BinaryOperator<Column> merge, UnaryOperator<Column> finish) {
        return Syntax.call("reduce", array, start, lambda(merge), lambda(finish));
    }

    /** The result for each pair of elements at the same index. */
    public static Column zip_with(Column left, Column right, BinaryOperator<Column> function) {
        return Syntax.call("zip_with", left, right, lambda(function));
    }

    /** The map with new keys, made from each key and value. */
    public static Column transform_keys(Column map, BinaryOperator<Column> function) {
        return Syntax.call("transform_keys", map, lambda(function));
    }

    /** The map with new values, made from each key and value. */
    public static Column transform_values(Column map, BinaryOperator<Column> function) {
        return Syntax.call("transform_values", map, lambda(function));
    }

    /** The entries whose key and value meet the condition. */
    public static Column map_filter(Column map, BinaryOperator<Column> function) {
        return Syntax.call("map_filter", map, lambda(function));
    }

    /** For each key of either map, the result for it and its two values. */
    public static Column map_zip_with(Column left, Column right, Function3 function) {
        return Syntax.call("map_zip_with", left, right, lambda(3, x -> function.apply(x.get(0), x.get(1), x.get(2))));
    }

    private static Expr.Modifiers nulls(boolean ignore) {
        return ignore ? IGNORE_NULLS : Expr.Modifiers.NONE;
    }

    private static Column lambda(UnaryOperator<Column> function) {
        return lambda(1, x -> function.apply(x.get(0)));
    }

    private static Column lambda(BinaryOperator<Column> function) {
        return lambda(2, x -> function.apply(x.get(0), x.get(1)));
    }

    private static Column lambda(int count, Function<List<Column>, Column> body) {
        List<String> names = Stream.generate(() -> "lambda_" + VARIABLES.incrementAndGet())
                .limit(count)
                .toList();
        return new Column(new Expr.Lambda(
                names, body.apply(names.stream().map(SpecialFunctions::col).toList()).expr, null));
    }
}
