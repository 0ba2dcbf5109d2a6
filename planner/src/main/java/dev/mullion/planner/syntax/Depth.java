package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import org.jspecify.annotations.Nullable;

/** Counts the levels of a walk through syntax, and refuses a tree so deep that later steps could run out of stack. */
public final class Depth {
    /** Brackets, calls, subqueries and views each take a level, as does each link in a chain of operators or joins. */
    public static final int LIMIT = 256;

    private int levels;

    public void enter(int count, @Nullable Position position) {
        levels += count;
        if (levels > LIMIT) {
            throw exceeded(position);
        }
    }

    public void leave(int count) {
        levels -= count;
    }

    public static MullionException exceeded(@Nullable Position position) {
        return Condition.LIMIT_EXCEEDED
                .error("The statement is nested more than %d levels deep.", LIMIT)
                .at(position)
                .hint("Each link in a chain of operators or joins is a level. Lists of AND, OR, IN and UNION are not.");
    }
}
