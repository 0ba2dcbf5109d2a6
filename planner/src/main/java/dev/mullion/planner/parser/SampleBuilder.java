package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.PARSE_SYNTAX_ERROR;

import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.planner.parser.SqlGrammar.SampleContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Relation;
import java.math.BigDecimal;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Turns TABLESAMPLE into a limit, or into a filter on {@code rand}. */
record SampleBuilder(Source source, ExpressionBuilder expressions) {
    Relation sampled(Relation input, SampleContext tree) {
        Position position = source.at(tree);
        if (tree.ROWS() != null) {
            return new Relation.Limit(input, expressions.expression(tree.expression()), null, position);
        }
        double share = tree.PERCENT() != null
                ? number(tree.amount).doubleValue() / 100
                : number(tree.amount).doubleValue() / number(tree.total).doubleValue();
        if (!(share <= 1) || (tree.negative != null && share > 0)) {
            throw PARSE_SYNTAX_ERROR
                    .error("A sample is from 0 to 100 percent of the rows.")
                    .at(position);
        }
        List<Expr> seed = tree.seed == null
                ? List.of()
                : List.of(new Expr.Literal(number(tree.seed).longValue(), ScalarType.BIGINT, position));
        List<Expr> sides =
                List.of(new Expr.Call("rand", seed, position), new Expr.Literal(share, ScalarType.DOUBLE, position));
        return new Relation.Filter(input, new Expr.Call("<", sides, position), position);
    }

    private BigDecimal number(Token token) {
        if (!token.getText().matches("[\\d.]+")) {
            throw PARSE_SYNTAX_ERROR.error("TABLESAMPLE takes plain numbers.").at(source.at(token));
        }
        return new BigDecimal(token.getText());
    }
}
