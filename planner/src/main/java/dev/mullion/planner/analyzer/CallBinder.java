package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_AGGREGATE_FILTER;
import static dev.mullion.planner.analyzer.AnalysisConditions.INVALID_USAGE_OF_STAR_OR_REGEX;
import static dev.mullion.planner.analyzer.AnalysisConditions.UNSUPPORTED_GROUPING_EXPRESSION;
import static dev.mullion.planner.analyzer.AnalysisConditions.WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.FunctionTable;
import dev.mullion.function.aggregate.Modifiers;
import dev.mullion.function.datetime.ClockReading;
import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Keyword;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.catalog.Table;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds calls through the function table, and the few that need the analyzer because they see names or make rows. */
record CallBinder(ExpressionBinder binder) {
    private static final List<String> OWN_FUNCTIONS = List.of(
            "grouping",
            "grouping_id",
            "input_file_name",
            "input_file_block_start",
            "input_file_block_length",
            "struct",
            "window",
            "session_window",
            "window_time");
    private static final List<String> CALLERS_OF_JAVA = List.of("reflect", "try_reflect", "java_method");

    Bound bind(Expr.Call written) {
        Optional<FunctionDefinition> programs = ofProgram(written, binder.environment());
        if (programs.isPresent()) {
            return bind(written, programs.get());
        }
        Expr.Call call = FunctionTable.find(written.name())
                .map(function -> NamedArguments.inOrder(written, function))
                .orElse(written);
        if (OWN_FUNCTIONS.contains(call.name())) {
            checkModifiers(call, null);
            return own(call);
        }
        Optional<GroupWindowCall> groupWindow = GroupWindowCall.of(call);
        if (groupWindow.isPresent()) {
            return groupWindow.get().bind(binder);
        }
        return bind(call, definition(call.name()));
    }

    static Optional<FunctionDefinition> ofProgram(Expr.Call call, Environment environment) {
        return Optional.ofNullable(call.own()).or(() -> environment.catalog().function(call.name()));
    }

    private Bound bind(Expr.Call call, FunctionDefinition function) {
        checkModifiers(call, function);
        return switch (function.binder()) {
            case Binder.OfHigherOrder higher -> LambdaBinder.bindCall(call, function, higher.operands(), binder);
            case Binder.OfScalar scalar
            when call.name().equals("arrays_zip") -> NestedValues.zip(call.arguments(), binder);
            case Binder.OfScalar scalar -> scalar(call.name(), function, arguments(call));
            case Binder.OfRowId ofRowId -> {
                binder.clause().checkRowId(call.name());
                yield binder.block()
                        .rowIdCalls
                        .bind(
                                call,
                                function,
                                arguments(call),
                                binder.environment().context());
            }
            case Binder.OfAggregate aggregate -> aggregate(call, function);
            case Binder.OfGenerator generator -> throw Generators.misplaced(call.name(), binder.clause());
            case Binder.OfWindow window ->
                throw WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE.error(
                        "%s needs an OVER clause, such as OVER (ORDER BY ...).", call.name());
        };
    }

    Bound scalar(String name, List<Bound> arguments) {
        return scalar(name, definition(name), arguments);
    }

    private Bound scalar(String name, FunctionDefinition function, List<Bound> arguments) {
        if (arguments.size() == 1 && (name.equals("-") || name.equals("+"))) {
            Bound signed = scalar(name.equals("-") ? "negative" : "positive", arguments);
            return new Bound(
                    signed.value(),
                    () -> "(" + name + " " + arguments.getFirst().name() + ")");
        }
        List<Expression> operands =
                binder.environment().chars().aligned(name, Bound.values(arguments), binder.environment());
        Expression value = function.bindScalar(
                new Invocation(name, operands, false, binder.environment().context(), SqlParser::parseTypeOrSchema));
        if (arguments.isEmpty() && binder.environment().mode() == RuntimeMode.STREAMING) {
            value = ClockReading.bind(name, binder.environment().context()).orElse(value);
        }

        DataType type = value.type();
        return new Bound(value, () -> GeneratedNames.scalar(name, function, arguments, type));
    }

    static FunctionDefinition definition(String name) {
        Optional<FunctionDefinition> function = FunctionTable.find(name);
        if (function.isEmpty() && CALLERS_OF_JAVA.contains(name)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s is not supported, because SQL text must not call arbitrary Java methods.", name)
                    .hint("Register the method as a UDF.");
        }
        if (function.isEmpty()) {
            throw Quoting.suggest(
                    Condition.UNRESOLVED_ROUTINE.error("There is no function named %s.", name),
                    name,
                    Lists.concat(FunctionTable.names(), OWN_FUNCTIONS));
        }
        return function.get();
    }

    static boolean isOwn(String name) {
        return OWN_FUNCTIONS.contains(name);
    }

    /** The arguments, with stars expanded. */
    List<Bound> arguments(Expr.Call call) {
        boolean isOperator =
                call.own() == null && !Character.isLetter(call.name().charAt(0));
        List<Bound> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.NamedArgument named
                    && ofProgram(call, binder.environment())
                            .filter(FunctionDefinition::takesKeywords)
                            .isPresent()) {
                Bound value = binder.bind(named.value());
                arguments.add(new Bound(
                        Keyword.mark(named.name(), value.value()), () -> named.name() + " => " + value.name()));
            } else if (isOperator || !(argument instanceof Expr.Star star)) {
                arguments.add(binder.bind(argument));
            } else if (countsRows(call, star)) {
                arguments.add(new Bound(Literal.of(1), "1"));
            } else {
                arguments.addAll(Stars.expand(star, binder));
            }
        }
        return arguments;
    }

    Invocation invocation(Expr.Call call, List<Bound> arguments) {
        return new Invocation(
                call.name(),
                Bound.values(arguments),
                call.modifiers().ignoreNulls(),
                binder.environment().context());
    }

    /** Without a function, the call takes no modifier at all. */
    static void checkModifiers(Expr.Call call, @Nullable FunctionDefinition function) {
        Binder kind = function == null ? null : function.binder();
        boolean isAggregate = kind instanceof Binder.OfAggregate;
        boolean takesIgnoreNulls = function != null && function.takesIgnoreNulls();
        Expr.Modifiers modifiers = call.modifiers();
        String refused = modifiers.ignoreNulls() && !takesIgnoreNulls
                ? "IGNORE NULLS"
                : !modifiers.withinGroup().isEmpty() && !(kind instanceof Binder.OfOrdered)
                        ? "WITHIN GROUP"
                        : isAggregate
                                ? null
                                : modifiers.distinct() ? "DISTINCT" : modifiers.filter() != null ? "FILTER" : null;
        if (refused != null) {
            throw Condition.INVALID_SQL_SYNTAX
                    .sub("FUNCTION_WITH_UNSUPPORTED_SYNTAX")
                    .error("%s does not take %s.", call.name(), refused);
        }
    }

    private static boolean countsRows(Expr.Call call, Expr.Star star) {
        if (!call.name().equals("count")
                || call.modifiers().distinct()
                || call.arguments().size() > 1) {
            return false;
        }
        if (!star.qualifier().isEmpty()) {
            throw INVALID_USAGE_OF_STAR_OR_REGEX.error("Write count(*) to count rows, or name the columns to count.");
        }
        return star.except().isEmpty();
    }

    private Bound own(Expr.Call call) {
        if (call.name().equals("struct")) {
            return NestedValues.struct(call.arguments(), binder);
        }
        if (call.name().equals("grouping") || call.name().equals("grouping_id")) {
            return grouping(call);
        }
        if (call.name().startsWith("input_file_")) {
            if (!call.arguments().isEmpty()) {
                throw invocation(call, arguments(call)).wrongCount();
            }
            Expression value = ofFile(call.name());
            Position position = call.position();
            if (position != null) {
                value.columns().forEach(column -> binder.block().mentions.putIfAbsent(column, position));
            }
            return new Bound(value, call.name() + "()");
        }
        if (call.name().equals("window_time")) {
            List<Bound> arguments = binder.bindAll(call.arguments());
            return new Bound(
                    TimeWindowCall.windowTime(invocation(call, arguments)),
                    () -> Naming.CALL.of(call.name(), Bound.names(arguments)));
        }
        binder.clause().checkTimeWindow(call.name());
        List<Bound> arguments = TimeWindowCall.argumentBinder(binder.block()).bindAll(call.arguments());
        return new Bound(binder.block().timeWindow.bind(invocation(call, arguments)), call.name());
    }

    private Bound grouping(Expr.Call call) {
        GroupingSets sets = binder.block().groupingSets;
        if (sets == null) {
            throw UNSUPPORTED_GROUPING_EXPRESSION.error(
                    "%s describes the groups of GROUPING SETS, ROLLUP or CUBE, and there are none here.", call.name());
        }
        List<Bound> keys = binder.block().binder(Clause.GROUP_BY).bindAll(call.arguments());
        return new Bound(
                call.name().equals("grouping")
                        ? sets.grouping(invocation(call, keys))
                        : sets.groupingId(Bound.values(keys)),
                () -> Naming.CALL.of(call.name(), Bound.names(keys)));
    }

    private Expression ofFile(String function) {
        if (function.equals("input_file_name")) {
            return binder.fileColumn(Table.FILE_URI);
        }
        Expression file = binder.fileColumn(Table.FILE_METADATA_OR_NULL);
        int field = ((StructType) file.type()).names().indexOf(function.substring("input_".length()));
        return binder.environment().call("coalesce", Structs.field(file, field), new Literal(-1L, ScalarType.BIGINT));
    }

    private Bound aggregate(Expr.Call call, FunctionDefinition function) {
        binder.clause().checkAggregate(call.name());
        CallBinder inner = new CallBinder(binder.in(Clause.AGGREGATE_ARGUMENT));
        List<Bound> arguments = inner.arguments(call);
        Bound filter = call.modifiers().filter() == null
                ? null
                : filter(call.modifiers().filter());
        BoundAggregate bound = BoundAggregate.of(call, function, arguments, inner);
        AggregateCall aggregate = filter == null ? bound.call() : Modifiers.filtered(bound.call(), filter.value());
        Column column = binder.block()
                .aggregates
                .computeIfAbsent(aggregate, same -> Column.fresh(call.name(), same.type(), same.nullable()));
        return new Bound(
                column, () -> bound.naming().get() + (filter == null ? "" : " FILTER (WHERE " + filter.name() + ")"));
    }

    private Bound filter(Expr condition) {
        Bound filter = binder.in(Clause.AGGREGATE_FILTER).bind(condition);
        if (filter.type() != ScalarType.BOOLEAN) {
            throw INVALID_AGGREGATE_FILTER
                    .sub("NOT_BOOLEAN")
                    .error(
                            "FILTER needs a condition, not a value of type %s.",
                            filter.type().sql())
                    .at(condition.position());
        }
        return filter;
    }
}
