package dev.mullion.driver;

import dev.mullion.FrontEnd;
import dev.mullion.Result;
import dev.mullion.Session;
import dev.mullion.driver.boilerplate.SqlErrors;
import dev.mullion.function.expression.Literal;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Statement;
import java.sql.SQLException;
import java.util.List;

/** A statement with the values of its parameters, which are parts of its syntax and never of its text. */
record Parsed(Statement syntax, List<Literal> parameters) {
    static Parsed of(String sql, List<Literal> parameters) throws SQLException {
        List<Expr.Literal> values = parameters.stream()
                .map(value -> new Expr.Literal(value.value(), value.type(), null))
                .toList();
        return new Parsed(SqlErrors.translating(() -> SqlParser.parse(sql, values)), parameters);
    }

    boolean givesRows() {
        return FrontEnd.kind(syntax) != Result.Kind.CONFIRMATION;
    }

    Result execute(Session session) {
        return FrontEnd.execute(session, syntax);
    }
}
