package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Ordering;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value for each row: a column's name, a literal, or an expression of those. {@link functions} and
 * {@link DataFrame#col} make them. Where a method takes an {@code Object}, that is a {@code Column} or a literal.
 */
public final class Column {
    private static final int MICROSECOND_DIGITS = 6;
    private static final Condition MISUSED = new Condition("INVALID_USAGE_OF_COLUMN", "42000");

    final Expr expr;

    /** The columns that {@code df.col("*")} or a regular expression stands for, and otherwise just {@link #expr}. */
    private final List<? extends Expr> expansion;

    private final @Nullable Ordering ordering;

    Column(Expr expr) {
        this(expr, List.of(expr), null);
    }

    private Column(Expr expr, List<? extends Expr> expansion, @Nullable Ordering ordering) {
        this.expr = expr;
        this.expansion = expansion;
        this.ordering = ordering;
    }

    static Column standingFor(List<Expr.Name> columns) {
        return new Column(Syntax.STAR, columns, null);
    }

    static List<Expr> expand(List<Column> columns) {
        return columns.stream()
                .<Expr>flatMap(column -> column.expansion.stream())
                .toList();
    }

    Ordering ordering() {
        return ordering == null ? new Ordering(expr, true, true) : ordering;
    }

    /** The sum. */
    public Column plus(@Nullable Object other) {
        return Syntax.call("+", this, other);
    }

    /** The difference. */
    public Column minus(@Nullable Object other) {
        return Syntax.call("-", this, other);
    }

    /** The product. */
    public Column multiply(@Nullable Object other) {
        return Syntax.call("*", this, other);
    }

    /** The quotient, which for whole numbers is a DOUBLE. */
    public Column divide(@Nullable Object other) {
        return Syntax.call("/", this, other);
    }

    /** The remainder, which has the sign of this value. */
    public Column mod(@Nullable Object other) {
        return Syntax.call("%", this, other);
    }

    /** Whether the two are equal, or NULL if either is. */
    public Column equalTo(@Nullable Object other) {
        return Syntax.call("=", this, other);
    }

    /** Whether the two differ, or NULL if either is NULL. */
    public Column notEqual(@Nullable Object other) {
        return Syntax.call("!=", this, other);
    }

    /** Whether the two are equal or both NULL. */
    public Column eqNullSafe(@Nullable Object other) {
        return Syntax.call("<=>", this, other);
    }

    /** Whether this is greater. */
    public Column gt(@Nullable Object other) {
        return Syntax.call(">", this, other);
    }

    /** Whether this is greater or equal. */
    public Column geq(@Nullable Object other) {
        return Syntax.call(">=", this, other);
    }

    /** Whether this is less. */
    public Column lt(@Nullable Object other) {
        return Syntax.call("<", this, other);
    }

    /** Whether this is less or equal. */
    public Column leq(@Nullable Object other) {
        return Syntax.call("<=", this, other);
    }

    /** The bits that both have. */
    public Column bitwiseAND(@Nullable Object other) {
        return Syntax.call("&", this, other);
    }

    /** The bits that either has. */
    public Column bitwiseOR(@Nullable Object other) {
        return Syntax.call("|", this, other);
    }

    /** The bits that just one has. */
    public Column bitwiseXOR(@Nullable Object other) {
        return Syntax.call("^", this, other);
    }

    /** Whether the text has {@code other} in it. */
    public Column contains(@Nullable Object other) {
        return Syntax.call("contains", this, other);
    }

    /** Whether the text starts with {@code other}. */
    public Column startsWith(@Nullable Object other) {
        return Syntax.call("startswith", this, other);
    }

    /** Whether the text ends with {@code other}. */
    public Column endsWith(@Nullable Object other) {
        return Syntax.call("endswith", this, other);
    }

    /** SQL's AND. */
    public Column and(Column other) {
        return connect("and", other);
    }

    /** SQL's OR. */
    public Column or(Column other) {
        return connect("or", other);
    }

    /** Whether the value lies between the two, which count as inside. */
    public Column between(Object lower, Object upper) {
        return geq(lower).and(leq(upper));
    }

    /** Whether the value is one of these. It is in no empty list, even if it is NULL. */
    public Column isin(@Nullable Object... values) {
        return values.length == 0 ? functions.lit(false) : Syntax.callWithRest("in", values, this);
    }

    /** As {@link #isin}. */
    public Column isInCollection(Collection<?> values) {
        return isin(values.toArray());
    }

    /** Whether the value is NULL. */
    public Column isNull() {
        return Syntax.call("isnull", this);
    }

    /** Whether the value is not NULL. */
    public Column isNotNull() {
        return Syntax.call("isnotnull", this);
    }

    /** Whether the value is NaN. */
    public Column isNaN() {
        return Syntax.call("isnan", this);
    }

    /** Whether the text fits SQL's LIKE pattern. */
    public Column like(String pattern) {
        return Syntax.call("like", this, pattern);
    }

    /** As {@link #like}, in any letter case. */
    public Column ilike(String pattern) {
        return Syntax.call("ilike", this, pattern);
    }

    /** Whether Java's regular expression finds a match in the text. */
    public Column rlike(String regex) {
        return Syntax.call("rlike", this, regex);
    }

    /** So many characters from {@code start}, which counts from 1. */
    public Column substr(int start, int length) {
        return Syntax.call("substr", this, start, length);
    }

    /** As {@link #substr(int, int)}. */
    public Column substr(Column start, Column length) {
        return Syntax.call("substr", this, start, length);
    }

    /** An array's element, counted from 0, a map's value or a struct's field. */
    public Column getItem(Object key) {
        return new Column(new Expr.Extract(expr, Syntax.value(key), null));
    }

    /** The same as {@link #getItem}. */
    public Column apply(Object key) {
        return getItem(key);
    }

    /** A struct's field. */
    public Column getField(String name) {
        return getItem(name);
    }

    /** The struct with a field added or replaced. A dot in the name leads into a nested struct. */
    public Column withField(String name, Column value) {
        return Syntax.call("with_field", this, name, value);
    }

    /** The struct without these fields. */
    public Column dropFields(String... names) {
        return Syntax.callWithRest("drop_fields", names, this);
    }

    /** The value in another type. */
    public Column cast(DataType type) {
        return cast(type, false);
    }

    private Column cast(DataType type, boolean isTry) {
        Column cast = new Column(new Expr.Cast(expr.unaliased(), type, MICROSECOND_DIGITS, isTry, null));
        return expr instanceof Expr.Alias alias ? cast.as(alias.name()) : cast;
    }

    /** The value in the type that SQL spells so. */
    public Column cast(String type) {
        return cast(DataTypes.parse(type));
    }

    /** As {@link #cast(DataType)}, but NULL where that fails. */
    public Column try_cast(DataType type) {
        return cast(type, true);
    }

    /** As {@link #cast(String)}, but NULL where that fails. */
    public Column try_cast(String type) {
        return try_cast(DataTypes.parse(type));
    }

    /** The value under a name. */
    public Column alias(String name) {
        return new Column(new Expr.Alias(expr.unaliased(), name, null));
    }

    /** The same as {@link #alias}. */
    public Column as(String name) {
        return alias(name);
    }

    /** The same as {@link #alias}. */
    public Column name(String name) {
        return alias(name);
    }

    /** Names the columns of a generator such as {@code posexplode}. */
    public Column as(String[] names) {
        return new Column(new Expr.MultiAlias(expr, List.of(names), null));
    }

    /** One more branch after {@link functions#when}. */
    public Column when(Column condition, @Nullable Object value) {
        List<Expr.Branch> branches = new ArrayList<>(openBranches("when"));
        branches.add(new Expr.Branch(condition.expr, Syntax.value(value)));
        return new Column(new Expr.Case(null, branches, null, null));
    }

    /** The value for the rows that meet no condition of {@link functions#when}, which is otherwise NULL. */
    public Column otherwise(@Nullable Object value) {
        return new Column(new Expr.Case(null, openBranches("otherwise"), Syntax.value(value), null));
    }

    /** This aggregate or window function over the rows of a window. */
    public Column over(WindowSpec window) {
        if (!(expr instanceof Expr.Call call)) {
            throw MISUSED.error("over follows the call of an aggregate or a window function, not %s.", this);
        }
        return new Column(new Expr.Over(call, window.syntax, null));
    }

    /** This aggregate over all rows. */
    public Column over() {
        return over(WindowSpec.ALL_ROWS);
    }

    /** Sorts upward, NULLs first. */
    public Column asc() {
        return new Column(expr, expansion, new Ordering(expr, true, true));
    }

    /** The same as {@link #asc}. */
    public Column asc_nulls_first() {
        return asc();
    }

    /** Sorts upward, NULLs last. */
    public Column asc_nulls_last() {
        return new Column(expr, expansion, new Ordering(expr, true, false));
    }

    /** Sorts downward, NULLs last. */
    public Column desc() {
        return new Column(expr, expansion, new Ordering(expr, false, false));
    }

    /** Sorts downward, NULLs first. */
    public Column desc_nulls_first() {
        return new Column(expr, expansion, new Ordering(expr, false, true));
    }

    /** The same as {@link #desc}. */
    public Column desc_nulls_last() {
        return desc();
    }

    private List<Expr.Branch> openBranches(String method) {
        if (expr instanceof Expr.Case cases && cases.operand() == null && cases.otherwise() == null) {
            return cases.branches();
        }
        throw MISUSED.error("%s follows functions.when, and nothing follows otherwise.", method);
    }

    /** A loop may connect thousands of conditions, so they form a list and not a chain. */
    private Column connect(String operator, Column other) {
        List<Expr> operands = new ArrayList<>(
                expr instanceof Expr.Call call && call.name().equals(operator) ? call.arguments() : List.of(expr));
        operands.add(other.expr);
        return new Column(new Expr.Call(operator, operands, null));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column
                && expansion.equals(column.expansion)
                && ordering().equals(column.ordering());
    }

    @Override
    public int hashCode() {
        return expr.hashCode();
    }

    @Override
    public String toString() {
        return Syntax.describe(expr);
    }
}
