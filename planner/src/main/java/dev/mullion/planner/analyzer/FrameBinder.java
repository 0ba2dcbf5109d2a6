package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.IntervalField;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Frame;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.plan.SortKey;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.WindowSpec;
import dev.mullion.planner.syntax.WindowSpec.Side;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks and binds the frame of an OVER call, written or implied. */
final class FrameBinder {
    private static final WindowSpec.Bound FIRST_ROW = new WindowSpec.Bound(Side.PRECEDING, null);
    private static final WindowSpec.Bound LAST_ROW = new WindowSpec.Bound(Side.FOLLOWING, null);

    private final WindowSpec.Frame frame;
    private final List<SortKey> keys;
    private final Environment environment;

    FrameBinder(WindowSpec window, List<SortKey> keys, Environment environment) {
        WindowSpec.Frame implied = keys.isEmpty()
                ? new WindowSpec.Frame(true, FIRST_ROW, LAST_ROW)
                : new WindowSpec.Frame(false, FIRST_ROW, WindowSpec.Bound.CURRENT_ROW);
        this.frame = Objects.requireNonNullElse(window.frame(), implied);
        this.keys = keys;
        this.environment = environment;
    }

    Frame bind() {
        if (frame.start().equals(LAST_ROW) || frame.end().equals(FIRST_ROW)) {
            throw mismatch("SPECIFIED_WINDOW_FRAME_INVALID_BOUND", "A frame cannot start after its end.");
        }
        if (!frame.rows()
                && keys.isEmpty()
                && !(frame.start().equals(FIRST_ROW) && frame.end().equals(LAST_ROW))) {
            throw mismatch("RANGE_FRAME_WITHOUT_ORDER", "This RANGE frame needs an ORDER BY.");
        }
        Literal start = distance(frame.start());
        Literal end = distance(frame.end());
        if (start != null && end != null) {
            checkOrder(start, end);
        }
        return new Frame(bound(frame.start(), start), bound(frame.end(), end));
    }

    String name() {
        return (frame.rows() ? "ROWS" : "RANGE") + " BETWEEN " + name(frame.start()) + " AND " + name(frame.end());
    }

    /** The name of the frame that a ranking or offset function brings along. */
    static String nameOfFixed(Frame frame) {
        if (frame.start() instanceof Frame.Offset(long rows)) {
            return "ROWS BETWEEN " + rows + " FOLLOWING AND " + rows + " FOLLOWING";
        }
        return (frame.end() == Frame.Edge.PEERS ? "RANGE" : "ROWS") + " BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";
    }

    private String name(WindowSpec.Bound bound) {
        if (bound.offset() == null) {
            return bound.side() == Side.CURRENT ? "CURRENT ROW" : "UNBOUNDED " + bound.side();
        }
        Bound written = constant(bound.offset());
        // Spark no longer sees a PRECEDING once it has cast the negated distance.
        return bound.side() == Side.PRECEDING && !distanceType(written.type()).equals(written.type())
                ? "(- " + written.name() + ") FOLLOWING"
                : written.name() + " " + bound.side();
    }

    private Bound constant(Expr offset) {
        return Block.withoutInput(environment).binder(Clause.CONSTANT).bind(offset);
    }

    private @Nullable Literal distance(WindowSpec.Bound bound) {
        Expr offset = bound.offset();
        if (offset == null) {
            return null;
        }
        try {
            Expression written = constant(offset).value();
            DataType type = distanceType(written.type());
            Object value = Literals.fold(environment.cast(written, type));
            if (value == null) {
                throw mismatch("UNEXPECTED_NULL", "The bound of a frame cannot be NULL.");
            }
            return new Literal(value, type);
        } catch (MullionException error) {
            throw error.at(offset.position());
        }
    }

    /** The type in which a distance is added to the row number or the key. */
    private DataType distanceType(DataType written) {
        if (frame.rows()) {
            if (written != ScalarType.INT) {
                throw mismatch(
                        "SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE",
                        "A bound of ROWS is an INT, not " + written.sql() + ".");
            }
            return written;
        }
        if (keys.size() > 1) {
            throw mismatch("RANGE_FRAME_MULTI_ORDER", "A RANGE frame with a distance needs exactly one ORDER BY key.");
        }
        DataType key = keys.getFirst().value().type();
        if (key.isNumeric() || key instanceof YearMonthType || key instanceof DayTimeType) {
            return key;
        }
        boolean fitsDate = written == ScalarType.INT
                || written instanceof YearMonthType
                || (written instanceof DayTimeType days && days.end() == IntervalField.DAY);
        boolean fitsTimestamp = written instanceof YearMonthType
                || written instanceof DayTimeType
                || written == ScalarType.CALENDAR_INTERVAL;
        boolean isTimestamp = key == ScalarType.TIMESTAMP || key == ScalarType.TIMESTAMP_NTZ;
        if (isTimestamp ? !fitsTimestamp : key != ScalarType.DATE || !fitsDate) {
            throw mismatch(
                    "RANGE_FRAME_INVALID_TYPE",
                    "A distance of type " + written.sql() + " does not fit an ORDER BY key of type " + key.sql() + ".");
        }
        return written;
    }

    private void checkOrder(Literal start, Literal end) {
        if (!start.type().equals(end.type())) {
            throw mismatch(
                    "SPECIFIED_WINDOW_FRAME_DIFF_TYPES",
                    "The bounds of a frame need one type, not " + start.type().sql() + " and "
                            + end.type().sql() + ".");
        }
        if (start.type().isOrderable()) {
            Expression reversed = environment.call(">", signed(frame.start(), start), signed(frame.end(), end));
            if (Objects.equals(Literals.fold(reversed), true)) {
                throw mismatch("SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON", "A frame cannot start after its end.");
            }
        }
    }

    private Expression signed(WindowSpec.Bound bound, Literal distance) {
        return bound.side() == Side.PRECEDING ? environment.call("negative", distance) : distance;
    }

    private Frame.Bound bound(WindowSpec.Bound bound, @Nullable Literal distance) {
        if (distance == null) {
            return bound.side() != Side.CURRENT
                    ? Frame.Edge.UNBOUNDED
                    : frame.rows() ? new Frame.Offset(0) : Frame.Edge.PEERS;
        }
        boolean before = bound.side() == Side.PRECEDING;
        if (frame.rows() && distance.value() instanceof Integer rows) {
            return new Frame.Offset(before ? -(long) rows : rows);
        }
        SortKey key = keys.getFirst();
        Expression limit = environment.call(before == key.order().descending() ? "+" : "-", key.value(), distance);
        if (key.value().type() instanceof DecimalType decimal
                && !(limit.type() instanceof DecimalType sum
                        && sum.scale() == decimal.scale()
                        && sum.layout() == decimal.layout())) {
            // The sum has one digit more than the key, which must not change how it is stored.
            limit = environment.cast(limit, decimal);
        }
        return new Frame.Value(limit);
    }

    private static MullionException mismatch(String detail, String reason) {
        return Casts.DATATYPE_MISMATCH.sub(detail).error("%s", reason);
    }
}
