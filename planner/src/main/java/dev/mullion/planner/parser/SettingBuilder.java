package dev.mullion.planner.parser;

import static dev.mullion.planner.parser.ParseConditions.INVALID_INTERVAL_FORMAT;
import static dev.mullion.planner.parser.ParseConditions.INVALID_SET_SYNTAX;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.planner.parser.SqlGrammar.SetTimeZoneContext;
import dev.mullion.planner.parser.SqlGrammar.SettingContext;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.planner.syntax.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.antlr.v4.runtime.Token;

/** Builds SET and RESET statements, whose keys and values are raw text unless they are quoted. */
final class SettingBuilder {
    private static final String TIME_ZONE = "spark.sql.session.timeZone";

    private final Source source;

    SettingBuilder(Source source) {
        this.source = source;
    }

    Statement setting(SettingContext tree) {
        List<Token> words = tree.words;
        boolean reset = tree.start.getType() == SqlLexer.RESET;
        if (words.isEmpty()) {
            return reset ? new Statement.ResetSettings(null) : new Statement.ShowSettings(null);
        }
        if (reset) {
            return words.size() == 1 && Tokens.upper(words.getFirst()).equals("SESSION")
                    ? new Statement.ResetSession()
                    : new Statement.ResetSettings(key(words, tree));
        }
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).getType() == SqlLexer.EQUAL) {
                return new Statement.SetSetting(
                        key(words.subList(0, i), tree), text(words.subList(i + 1, words.size())), source.at(tree));
            }
        }
        return new Statement.ShowSettings(key(words, tree));
    }

    Statement timeZone(SetTimeZoneContext tree) {
        Position position = source.at(tree);
        if (tree.interval() == null) {
            String zone = tree.LOCAL() != null ? ZoneId.systemDefault().getId() : LiteralBuilder.string(tree.stop);
            return new Statement.SetSetting(TIME_ZONE, zone, position);
        }
        Expr.Literal interval = IntervalBuilder.interval(tree.interval(), position);
        if (interval.type() instanceof DayTimeType && interval.value() instanceof Long micros) {
            long seconds = TimeUnit.MICROSECONDS.toSeconds(micros);
            if (TimeUnit.SECONDS.toMicros(seconds) == micros && Math.abs(seconds) <= ZoneOffset.MAX.getTotalSeconds()) {
                return new Statement.SetSetting(
                        TIME_ZONE, ZoneOffset.ofTotalSeconds((int) seconds).getId(), position);
            }
        }
        throw INVALID_INTERVAL_FORMAT
                .sub("TIMEZONE_INTERVAL_OUT_OF_RANGE")
                .error("A zone's offset is a whole number of seconds, at most 18 hours either way.")
                .at(source.at(tree.interval()));
    }

    private String key(List<Token> words, SettingContext statement) {
        String key = text(words);
        if (key.isEmpty() || (words.size() > 1 && !key.matches("[\\w.:-]+"))) {
            throw invalid(statement);
        }
        return key;
    }

    private String text(List<Token> words) {
        if (words.isEmpty()) {
            return "";
        }
        Token first = words.getFirst();
        if (words.size() == 1 && (first.getType() == SqlLexer.STRING || first.getType() == SqlLexer.QUOTED)) {
            return first.getType() == SqlLexer.STRING ? LiteralBuilder.string(first) : Names.of(first);
        }
        Position span = source.span(first, words.getLast());
        String text = span.text();
        int end = span.end();
        // Dashes inside a word, as in a path, start no comment here.
        if (text.startsWith("--", end)) {
            while (end < text.length() && !Character.isWhitespace(text.charAt(end)) && text.charAt(end) != ';') {
                end++;
            }
        }
        return text.substring(span.start(), end);
    }

    private MullionException invalid(SettingContext statement) {
        return INVALID_SET_SYNTAX
                .error("Expected SET key=value, SET key, SET TIME ZONE 'zone' or RESET key.")
                .at(source.at(statement))
                .hint("A key with spaces or signs in it goes in backquotes.");
    }
}
