package dev.mullion.planner.parser;

import dev.mullion.columns.error.Condition;
import dev.mullion.planner.syntax.Depth;
import dev.mullion.planner.syntax.LargeStack;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Stops ANTLR, which recurses both to predict and to parse, on text that is far past {@link Depth#LIMIT}. */
final class Nesting {
    /** Prediction reads ahead through brackets, so they cost more than other levels. */
    static final int MAX_BRACKETS = 1000;

    private Nesting() {}

    /** Guards prediction, which can look through a whole run of brackets or signs before any rule is entered. */
    static void checkTokens(List<? extends Token> tokens, Source source) {
        int deepest = 0;
        int brackets = 0;
        int signs = 0;
        int types = 0;
        for (Token token : tokens) {
            switch (token.getType()) {
                case SqlLexer.OPEN, SqlLexer.OPEN_BRACKET -> brackets++;
                case SqlLexer.CLOSE, SqlLexer.CLOSE_BRACKET -> brackets--;
                case SqlLexer.PLUS, SqlLexer.DASH, SqlLexer.TILDE, SqlLexer.BANG, SqlLexer.NOT -> signs++;
                case SqlLexer.ARRAY, SqlLexer.MAP, SqlLexer.STRUCT -> types++;
                case SqlLexer.GREATER, SqlLexer.DIAMOND -> types = Math.max(0, types - 1);
                default -> signs = 0;
            }
            int levels = brackets + signs + types;
            if (levels > MAX_BRACKETS) {
                throw Condition.LIMIT_EXCEEDED
                        .error("Brackets and signs are nested more than %d deep.", MAX_BRACKETS)
                        .at(source.at(token));
            }
            deepest = Math.max(deepest, levels);
        }
        LargeStack.reach(deepest);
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
            LargeStack.reach(rules / RULES_PER_LEVEL);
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
