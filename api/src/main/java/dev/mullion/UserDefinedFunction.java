package dev.mullion;

import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.syntax.Expr;
import java.util.List;

/** A program's function, ready to be applied to columns or to be registered for SQL. {@link functions#udf} makes one. */
public final class UserDefinedFunction {
    /** Makes the entry of the function table. */
    interface Definer {
        FunctionDefinition define(String name, boolean deterministic);
    }

    private final String name;
    private final boolean deterministic;
    private final Definer definer;

    UserDefinedFunction(String name, boolean deterministic, Definer definer) {
        this.name = name;
        this.deterministic = deterministic;
        this.definer = definer;
    }

    /** A call of the function. */
    public Column apply(Column... arguments) {
        return new Column(
                new Expr.Call(name, Column.expand(List.of(arguments)), Expr.Modifiers.NONE, definition(), null));
    }

    /** The function under the name that columns, plans and errors show. */
    public UserDefinedFunction withName(String other) {
        return new UserDefinedFunction(other, deterministic, definer);
    }

    /** The function for which equal arguments may give different results, so that no call is shared, moved or repeated. */
    public UserDefinedFunction asNondeterministic() {
        return new UserDefinedFunction(name, false, definer);
    }

    FunctionDefinition definition() {
        return definer.define(name, deterministic);
    }
}
