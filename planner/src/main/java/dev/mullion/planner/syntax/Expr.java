package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.DataType;
import dev.mullion.function.definition.FunctionDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression whose names are not yet resolved. */
public sealed interface Expr {
    /** Where the expression stands in the statement, or null if it did not come from text. */
    @Nullable
    Position position();

    /** The value under an alias, or else this expression. */
    default Expr unaliased() {
        return this instanceof Alias alias ? alias.value() : this;
    }

    /** A column, perhaps after its qualifier and before some of its fields. */
    record Name(
            List<String> parts,
            @Nullable Origin origin,
            @Nullable Position position) implements Expr {
        public Name(List<String> parts, @Nullable Position position) {
            this(parts, null, position);
        }
    }

    /** The column of a DataFrame that the first part of a name means, whatever else has that name. */
    record Origin(Analyzed query, int column) {}

    /** All columns, or those of the table or struct named by {@code qualifier}, without those in {@code except}. */
    record Star(
            List<String> qualifier,
            List<Name> except,
            @Nullable Position position) implements Expr {}

    /** A constant, held as the Java value that a bound constant of its type has. */
    record Literal(
            @Nullable Object value, DataType type, @Nullable Position position) implements Expr {}

    /** A date or timestamp literal. It stays text because its value depends on the session's zone and clock. */
    record DatetimeLiteral(
            String text, DataType type, @Nullable Position position) implements Expr {}

    /**
     * A function or an operator, by its name in lower case. {@code and} and {@code or} take any number of arguments,
     * and {@code +} and {@code -} with one are signs.
     *
     * @param own a program's function, which is called whatever the name means
     */
    record Call(
            String name,
            List<Expr> arguments,
            Modifiers modifiers,
            @Nullable FunctionDefinition own,
            @Nullable Position position)
            implements Expr {
        public Call(String name, List<Expr> arguments, Modifiers modifiers, @Nullable Position position) {
            this(name, arguments, modifiers, null, position);
        }

        public Call(String name, List<Expr> arguments, @Nullable Position position) {
            this(name, arguments, Modifiers.NONE, position);
        }
    }

    /** The DISTINCT, FILTER, IGNORE NULLS and WITHIN GROUP clauses of a call. */
    record Modifiers(boolean distinct, @Nullable Expr filter, boolean ignoreNulls, List<Ordering> withinGroup) {
        public static final Modifiers NONE = new Modifiers(false, null, false);

        public Modifiers(boolean distinct, @Nullable Expr filter, boolean ignoreNulls) {
            this(distinct, filter, ignoreNulls, List.of());
        }
    }

    /** {@code (a, b)}: a struct, a row of VALUES, or the left side of IN. */
    record Row(List<Expr> values, @Nullable Position position) implements Expr {}

    /** A cast, after which a timestamp keeps {@code precision} digits of a second. */
    record Cast(
            Expr value,
            DataType type,
            int precision,
            boolean isTry,
            @Nullable Position position) implements Expr {}

    /** With an {@code operand}, each branch's {@code when} is a value to compare it with, and otherwise a condition. */
    record Case(
            @Nullable Expr operand,
            List<Branch> branches,
            @Nullable Expr otherwise,
            @Nullable Position position) implements Expr {}

    record Branch(Expr when, Expr result) {}

    /** {@code base[key]}, and {@code base.field} with the field's name as a string key. */
    record Extract(Expr base, Expr key, @Nullable Position position) implements Expr {}

    /** {@code (x, i) -> body}, as an argument of a function such as {@code transform}. */
    record Lambda(
            List<String> parameters, Expr body, @Nullable Position position) implements Expr {}

    record Over(Call call, WindowSpec window, @Nullable Position position) implements Expr {}

    /** Names a result column, or a field among the arguments of {@code struct}. */
    record Alias(Expr value, String name, @Nullable Position position) implements Expr {}

    record ScalarQuery(Relation query, @Nullable Position position) implements Expr {}

    record Exists(Relation query, @Nullable Position position) implements Expr {}

    record InQuery(Expr value, Relation query, @Nullable Position position) implements Expr {}

    /** Names the columns of a generator. */
    record MultiAlias(
            Expr value, List<String> names, @Nullable Position position) implements Expr {}

    /** {@code name => value}, among the arguments of a call. */
    record NamedArgument(String name, Expr value, @Nullable Position position) implements Expr {}

    /** {@code text [NOT] LIKE ANY (patterns)}, or ALL. NOT applies to each pattern. */
    record LikeList(
            Expr text,
            List<Expr> patterns,
            boolean isAll,
            boolean negated,
            boolean ignoresCase,
            @Nullable Position position)
            implements Expr {}
}
