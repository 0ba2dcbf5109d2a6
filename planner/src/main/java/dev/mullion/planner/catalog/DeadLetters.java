package dev.mullion.planner.catalog;

import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import java.util.List;

/**
 * Where the records of a table go that cannot be parsed.
 *
 * @param source the name of the table that is read
 * @param letter a struct of the connector's {@link ConnectorTable#letterType}
 * @param values the stored columns of {@code target}, computed from that struct
 */
public record DeadLetters(String source, Column letter, List<Expression> values, TargetTable target) {}
