package dev.mullion.planner.parser;

import dev.mullion.columns.error.Position;
import dev.mullion.planner.syntax.Expr;
import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** The text being parsed, which tells where its tokens and rules are. */
final class Source {
    private final String text;

    /** The index in the text of each code point, by which ANTLR counts. Empty if the two are the same. */
    private final int[] offsets;

    private final Parameters parameters;

    /** For each {@code ?}, by where it starts, how many come before it. */
    private final Map<Integer, Integer> markers = new HashMap<>();

    Source(String text, Parameters parameters) {
        this.text = text;
        this.parameters = parameters;
        int codePoints = text.codePointCount(0, text.length());
        offsets = new int[codePoints == text.length() ? 0 : codePoints + 1];
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
        }
    }

    String text() {
        return text;
    }

    /** Learns of the next {@code ?}. */
    void addMarker(Token marker) {
        markers.put(marker.getStartIndex(), markers.size());
    }

    /** The value of the parameter marker that reaches from one token to the other. */
    Expr parameter(Token first, Token last) {
        Integer index = markers.get(first.getStartIndex());
        return index == null
                ? parameters.named(Names.of(last), span(first, last))
                : parameters.positional(index, at(first));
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
