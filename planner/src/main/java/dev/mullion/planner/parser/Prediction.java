package dev.mullion.planner.parser;

import dev.mullion.planner.parser.SqlGrammar.ValuesContext;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionMode;

/**
 * ANTLR's prediction, with one shortcut. After a comma, a row of VALUES such as {@code ('a')} could also be the next
 * table of FROM. The row wins, but ANTLR would read to the end of the list at each comma to learn that.
 */
final class Prediction extends ParserATNSimulator {
    private static final int ANOTHER_ROW = 1;

    /** Only after a list shorter than this does the second attempt look for a table that cannot be a row. */
    private static final int SHORT_LIST = 20;

    Prediction(SqlGrammar grammar) {
        super(
                grammar,
                grammar.getATN(),
                grammar.getInterpreter().decisionToDFA,
                grammar.getInterpreter().getSharedContextCache());
    }

    @Override
    public int adaptivePredict(TokenStream input, int decision, ParserRuleContext rule) {
        boolean goesOn = rule instanceof ValuesContext
                && input.LA(1) == SqlLexer.COMMA
                && (getPredictionMode() == PredictionMode.SLL || rule.getChildCount() > SHORT_LIST);
        return goesOn ? ANOTHER_ROW : super.adaptivePredict(input, decision, rule);
    }
}
