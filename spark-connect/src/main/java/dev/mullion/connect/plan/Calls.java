package dev.mullion.connect.plan;

import dev.mullion.Column;
import dev.mullion.FrontEnd;
import dev.mullion.functions;
import dev.mullion.planner.syntax.Expr;
import java.util.List;
import java.util.Locale;

/** A call by name. Most are SQL's functions; a few are operators or clauses there. */
final class Calls {
    private Calls() {}

    static Column of(String function, List<Column> arguments, boolean isDistinct) {
        String name = function.toLowerCase(Locale.ROOT);
        int count = arguments.size();
        if (name.equals("when") && count >= 2) {
            return cases(arguments);
        }
        if (name.equals("in") && count > 0) {
            return arguments.getFirst().isInCollection(arguments.subList(1, count));
        }
        if ((name.equals("and") || name.equals("or")) && count == 2) {
            return name.equals("and")
                    ? arguments.get(0).and(arguments.get(1))
                    : arguments.get(0).or(arguments.get(1));
        }
        List<Expr> values = FrontEnd.exprs(arguments);
        boolean ignoresNulls = false;
        if ((name.equals("nth_value") && count == 3) || (name.matches("lag|lead") && count == 4)) {
            ignoresNulls = values.getLast() instanceof Expr.Literal flag && Boolean.TRUE.equals(flag.value());
            values = values.subList(0, count - 1);
        }
        Expr.Modifiers modifiers = new Expr.Modifiers(isDistinct, null, ignoresNulls);
        return FrontEnd.column(new Expr.Call(name.equals("==") ? "=" : name, values, modifiers, null));
    }

    private static Column cases(List<Column> parts) {
        Column cases = functions.when(parts.get(0), parts.get(1));
        for (int i = 2; i + 1 < parts.size(); i += 2) {
            cases = cases.when(parts.get(i), parts.get(i + 1));
        }
        return parts.size() % 2 == 0 ? cases : cases.otherwise(parts.getLast());
    }
}
