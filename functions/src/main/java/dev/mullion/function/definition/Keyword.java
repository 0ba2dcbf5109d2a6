package dev.mullion.function.definition;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Marks an argument that a call has named. The binder takes the mark off. */
public record Keyword(String name) implements Kernel {
    private static final Condition NAMED_TWICE =
            new Condition("DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.DOUBLE_NAMED_ARGUMENT_REFERENCE", "4274K");

    public static Expression mark(String name, Expression value) {
        return Call.of("=>", value.type(), new Keyword(name), value);
    }

    /** The arguments without their marks. */
    public static List<Expression> values(Invocation call) {
        return call.arguments().stream()
                .map(value -> nameOf(value) == null ? value : value.children().getFirst())
                .toList();
    }

    /** The names, which belong to the last arguments. */
    public static List<String> names(Invocation call) {
        List<String> names = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            String name = nameOf(argument);
            if (name == null) {
                if (!names.isEmpty()) {
                    throw Condition.UNEXPECTED_POSITIONAL_ARGUMENT.error(
                            "An argument that follows a named one needs a name too.");
                }
            } else if (names.contains(name)) {
                throw NAMED_TWICE.error("%s is given twice.", name);
            } else {
                names.add(name);
            }
        }
        return List.copyOf(names);
    }

    private static @Nullable String nameOf(Expression argument) {
        return argument instanceof Call call && call.kernel() instanceof Keyword(String name) ? name : null;
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        return arguments.column(0);
    }
}
