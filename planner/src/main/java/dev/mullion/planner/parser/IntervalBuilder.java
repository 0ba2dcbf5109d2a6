package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.INTERVAL_ARITHMETIC_OVERFLOW;
import static dev.mullion.planner.parser.ParseConditions.INVALID_INTERVAL_FORMAT;
import static dev.mullion.planner.parser.ParseConditions.INVALID_TYPED_LITERAL;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.DataType;
import dev.mullion.planner.parser.SqlGrammar.IntervalContext;
import dev.mullion.planner.parser.SqlGrammar.IntervalPartContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.time.TimeException;
import dev.mullion.time.interval.CalendarInterval;
import dev.mullion.time.interval.IntervalField;
import dev.mullion.time.interval.IntervalText;
import dev.mullion.time.interval.MultiUnitInterval;
import java.util.StringJoiner;
import org.antlr.v4.runtime.Token;

/** Gives interval literals their values and types. */
final class IntervalBuilder {
    private IntervalBuilder() {}

    static Expr.Literal interval(IntervalContext tree, Position position) {
        try {
            if (tree.to != null) {
                return fromTo(tree.intervalPart(0), tree.to, position);
            }
            return units(MultiUnitInterval.parse(text(tree, position)), position);
        } catch (TimeException invalid) {
            Condition condition = tree.STRING() == null
                    ? new Condition(invalid.condition(), invalid.sqlState())
                    : INVALID_TYPED_LITERAL;
            throw condition.error("%s", invalid.getMessage()).at(position);
        } catch (ArithmeticException overflow) {
            throw INTERVAL_ARITHMETIC_OVERFLOW
                    .sub("WITHOUT_SUGGESTION")
                    .error("This interval is too large.")
                    .at(position);
        }
    }

    /** The literal's amounts and units as one text, such as {@code -1 DAY 2 HOURS}. */
    private static String text(IntervalContext tree, Position position) {
        if (tree.STRING() != null) {
            return LiteralBuilder.string(tree.stop);
        }
        StringJoiner text = new StringJoiner(" ");
        for (IntervalPartContext part : tree.intervalPart()) {
            String amount = amount(part);
            if (amount.chars().anyMatch(Character::isLetter)) {
                throw INVALID_INTERVAL_FORMAT
                        .sub("INVALID_VALUE")
                        .error("Only a number can stand before %s.", Tokens.upper(part.unit))
                        .at(position);
            }
            text.add(amount).add(part.unit.getText());
        }
        return text.toString();
    }

    private static String amount(IntervalPartContext part) {
        String amount = part.STRING() == null
                ? part.amount.getText()
                : LiteralBuilder.string(part.amount).trim();
        if (part.sign == null || part.sign.getType() == SqlLexer.PLUS) {
            return amount;
        }
        return amount.startsWith("-") ? amount.substring(1) : "-" + amount;
    }

    private static Expr.Literal units(MultiUnitInterval interval, Position position) {
        if (interval.isMixed()) {
            throw INVALID_INTERVAL_FORMAT
                    .sub("UNSUPPORTED_FROM_TO_EXPRESSION")
                    .error("An interval literal cannot mix years or months with days or smaller units.")
                    .at(position)
                    .hint("Add two intervals one after the other, or call make_interval.");
        }
        CalendarInterval value = interval.value();
        return literal(
                interval.start().isYearMonth() ? value.months() : value.dayTimeMicros(),
                interval.start(),
                interval.end(),
                position);
    }

    private static Expr.Literal fromTo(IntervalPartContext from, Token to, Position position) {
        IntervalField start = TypeBuilder.field(from.unit);
        IntervalField end = TypeBuilder.field(to);
        if (start == null || end == null || !TypeBuilder.isRange(start, end) || from.STRING() == null) {
            throw INVALID_INTERVAL_FORMAT
                    .sub("UNSUPPORTED_FROM_TO_EXPRESSION")
                    .error("Expected a string and a range of units, as in INTERVAL '1 12:30' DAY TO MINUTE.")
                    .at(position);
        }
        return literal(IntervalText.parse(amount(from), start, end), start, end, position);
    }

    private static Expr.Literal literal(long value, IntervalField start, IntervalField end, Position position) {
        DataType type = TypeBuilder.interval(start, end);
        return start.isYearMonth()
                ? new Expr.Literal(Math.toIntExact(value), type, position)
                : new Expr.Literal(value, type, position);
    }
}
