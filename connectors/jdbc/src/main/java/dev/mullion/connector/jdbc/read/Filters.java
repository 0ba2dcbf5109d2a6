package dev.mullion.connector.jdbc.read;

import static java.util.Objects.requireNonNull;

import dev.mullion.connector.jdbc.database.Database;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.expression.Logical;
import dev.mullion.function.general.condition.InSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Translates a scan's conditions as far as the database cannot lose a row by them. The scan tests all rows again. */
record Filters(Function<Column, ReadColumn> columns, Database database) {
    /** Oracle takes no longer list, and SQL Server not many more parameters in all. */
    static final int MAX_PARAMETERS = 1000;

    private static final Map<String, String> MIRRORED = Map.of("=", "=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

    Optional<Translation> translate(List<Expression> conditions) {
        List<Optional<Translation>> parts = new ArrayList<>();
        int room = MAX_PARAMETERS;
        for (Expression condition : conditions) {
            Optional<Translation> part = translate(condition);
            int parameters = part.map(each -> each.sql().parameters().size()).orElse(0);
            parts.add(parameters <= room ? part : Optional.empty());
            room -= parameters <= room ? parameters : 0;
        }
        return Translation.allOf(parts);
    }

    Optional<Operand> operand(Expression value) {
        return Operand.of(value, columns, database);
    }

    private Optional<Translation> translate(Expression condition) {
        return switch (condition) {
            case Logical(boolean isAnd, List<Expression> children) -> {
                List<Optional<Translation>> parts =
                        children.stream().map(this::translate).toList();
                yield isAnd ? Translation.allOf(parts) : Translation.anyOf(parts);
            }
            case Column flag -> compare(flag, "=", Literal.TRUE);
            case Call call
            when !call.arguments().isEmpty() -> translate(call, call.arguments().getFirst());
            default -> Optional.empty();
        };
    }

    private Optional<Translation> translate(Call call, Expression first) {
        Expression last = call.arguments().getLast();
        if (call.kernel() instanceof InSet set) {
            List<Object> values =
                    set.constants().stream().flatMap(Stream::ofNullable).toList();
            return operand(first)
                    .filter(operand -> !values.isEmpty())
                    .flatMap(operand -> operand.among(values))
                    .map(found -> set.addsNulls() ? found.inexact() : found);
        }
        return switch (call.name()) {
            case "isnull" -> operand(first).flatMap(Operand::isNull);
            case "isnotnull" -> operand(first).map(Operand::isNotNull);
            case "not" ->
                translate(first)
                        .filter(Translation::isExact)
                        .map(inner -> new Translation(inner.sql().between("NOT (", ")"), true));
            case "<=>" -> compare(first, "=", last).map(Translation::inexact);
            case String name when MIRRORED.containsKey(name) -> compare(first, name, last);
            default -> Optional.empty();
        };
    }

    private Optional<Translation> compare(Expression left, String operator, Expression right) {
        if (left instanceof Literal && !(right instanceof Literal)) {
            return compare(/* left= */ right, requireNonNull(MIRRORED.get(operator)), /* right= */ left);
        }
        Object value = right instanceof Literal literal ? literal.value() : null;
        return value == null ? Optional.empty() : operand(left).flatMap(operand -> operand.compare(operator, value));
    }
}
