package dev.mullion.planner.parser;

import dev.mullion.columns.error.Position;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** The text being parsed, which tells where its tokens and rules are. */
final class Source {
    private final String text;

    /** The index in the text of each code point, by which ANTLR counts. Empty if the two are the same. */
    private final int[] offsets;

    Source(String text) {
        this.text = text;
        int codePoints = text.codePointCount(0, text.length());
        offsets = new int[codePoints == text.length() ? 0 : codePoints + 1];
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
        }
    }

    String text() {
        return text;
    }

    String textOf(ParserRuleContext rule) {
        Position position = at(rule);
        return text.substring(position.start(), position.end());
    }

    Position at(Token token) {
        return span(token, token);
    }

    Position at(ParserRuleContext rule) {
        return span(rule.start, rule.stop);
    }

    Position span(Token first, Token last) {
        return new Position(text, offset(first.getStartIndex()), offset(last.getStopIndex() + 1));
    }

    private int offset(int codePoint) {
        return offsets.length == 0 ? codePoint : offsets[codePoint];
    }
}
