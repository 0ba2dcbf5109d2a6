package dev.mullion.planner.syntax;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import org.jspecify.annotations.Nullable;

/** Counts the levels of a walk through syntax, and refuses a tree so deep that later steps could run out of stack. */
public final class Depth {
    /** Brackets, calls, subqueries and views each take a level, as does each link in a chain of operators or joins. */
    public static final int LIMIT = 10_000;

    /** A type reaches the program, and so must fit any stack. */
    public static final int OF_TYPES = 256;

    /** Each join, window or generator passes on the columns of those before it, so their cost grows with the square. */
    private static final int MAX_SIDE_BY_SIDE = 1000;

    private final int around;
    private int levels;

    public Depth() {
        this(0);
    }

    private Depth(int around) {
        this.around = around;
    }

    /** A count of its own, for a walk that starts where this one stands. */
    public Depth nested() {
        return new Depth(around + levels + 1);
    }

    public void enter(int count, @Nullable Position position) {
        levels += count;
        if (levels > LIMIT) {
            throw exceeded(position);
        }
        LargeStack.reach(around + levels);
    }

    /** Checks the count of {@code things} in one clause, each of which adds columns to the rows. */
    public static void checkSideBySide(int count, String things, @Nullable Position position) {
        if (count > MAX_SIDE_BY_SIDE) {
            throw Condition.LIMIT_EXCEEDED
                    .error("A query has more than %d %s.", MAX_SIDE_BY_SIDE, things)
                    .at(position);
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

    public static MullionException typeExceeded() {
        return Condition.LIMIT_EXCEEDED.error("A type is nested more than %d levels deep.", OF_TYPES);
    }
}
