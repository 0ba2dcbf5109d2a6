package dev.mullion.function.expression;

import dev.mullion.columns.type.DataType;
import dev.mullion.function.kernel.WindowFunction;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** A function of expressions over the frame of each row. */
public record WindowCall(
        String name, WindowFunction function, List<Expression> arguments, Frame frame, DataType type, boolean nullable)
        implements Serializable {
    /** This call with {@code rewrite} applied to its arguments and to the expressions of its frame. */
    public WindowCall map(UnaryOperator<Expression> rewrite) {
        return new WindowCall(
                name, function, arguments.stream().map(rewrite).toList(), frame.map(rewrite), type, nullable);
    }
}
