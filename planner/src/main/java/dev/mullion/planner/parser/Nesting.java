package dev.mullion.planner.parser;

import dev.mullion.planner.syntax.Depth;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Stops ANTLR, which recurses both to predict and to parse, on text that is far past {@link Depth#LIMIT}. */
final class Nesting {
    private Nesting() {}

    /** Guards prediction, which can look through a whole run of brackets or signs before any rule is entered. */
    static void checkTokens(List<? extends Token> tokens, Source source) {
        int brackets = 0;
        int signs = 0;
        for (Token token : tokens) {
            switch (token.getType()) {
                case SqlLexer.OPEN, SqlLexer.OPEN_BRACKET -> brackets++;
                case SqlLexer.CLOSE, SqlLexer.CLOSE_BRACKET -> brackets--;
                case SqlLexer.PLUS, SqlLexer.DASH, SqlLexer.TILDE, SqlLexer.BANG, SqlLexer.NOT -> signs++;
                default -> signs = 0;
            }
            if (brackets + signs > Depth.LIMIT) {
                throw Depth.exceeded(source.at(token));
            }
        }
    }

    /** Guards the rules' own recursion. */
    static final class RuleGuard implements ParseTreeListener {
        /** No level of syntax takes more rules than this. */
        private static final int RULES_PER_LEVEL = 10;

        private final Source source;
        private int rules;

        RuleGuard(Source source) {
            this.source = source;
        }

        @Override
        public void enterEveryRule(ParserRuleContext rule) {
            if (++rules > RULES_PER_LEVEL * Depth.LIMIT) {
                throw Depth.exceeded(source.at(rule.start));
            }
        }

        @Override
        public void exitEveryRule(ParserRuleContext rule) {
            rules--;
        }

        @Override
        public void visitTerminal(TerminalNode node) {}

        @Override
        public void visitErrorNode(ErrorNode node) {}
    }
}
