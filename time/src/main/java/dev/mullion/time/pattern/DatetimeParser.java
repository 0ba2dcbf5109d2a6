package dev.mullion.time.pattern;

import static dev.mullion.time.Micros.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.time.Micros;
import dev.mullion.time.TimeCondition;
import dev.mullion.time.TimeException;
import dev.mullion.time.Zone;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses text by one of Spark's datetime patterns. Letters match in either case, the whole text must match, and missing
 * fields are those of 1970-01-01 00:00. It may be shared between threads.
 *
 * <p>Each value goes to the fastest of three parsers that can decide it: the fixed layout, the steps, or java.time.
 */
public final class DatetimeParser {
    private final String pattern;
    private final List<Token> tokens;
    private final @Nullable FixedLayout layout;
    private final @Nullable StepParser steps;

    /** Built on first use, since loading java.time's formatter delays start-up. A race only builds it twice. */
    private @Nullable JavaTimeParser javaTime;

    private DatetimeParser(String pattern) {
        this.pattern = pattern;
        this.tokens = PatternLexer.forParsing(pattern);
        FixedLayout fixed = FixedLayout.of(tokens);
        this.layout = fixed != null && fixed.canParse() ? fixed : null;
        this.steps = StepParser.of(tokens);
    }

    /** Compiles a pattern, or throws a {@link TimeException} that says what is wrong with it. */
    public static DatetimeParser of(String pattern) {
        return new DatetimeParser(pattern);
    }

    /** The instant, or {@link Micros#INVALID}. {@code zone} applies unless the text names its own. */
    public long tryParse(byte[] text, int start, int end, Zone zone) {
        if (layout != null && layout.matches(text, start, end)) {
            long local = layout.parse(text, start);
            return local == INVALID ? INVALID : zone.toInstant(local);
        }
        return parseVariable(text, start, end, zone);
    }

    /** The wall-clock time as written, whatever zone the text names, or {@link Micros#INVALID}. */
    public long tryParseLocal(byte[] text, int start, int end) {
        if (layout != null && layout.matches(text, start, end)) {
            return layout.parse(text, start);
        }
        return parseVariable(text, start, end, null);
    }

    /** The date as written, which fits an {@code int}, or {@link Micros#INVALID}. */
    public long tryParseDate(byte[] text, int start, int end) {
        long local = tryParseLocal(text, start, end);
        return local == INVALID ? INVALID : Micros.date(local);
    }

    private long parseVariable(byte[] text, int start, int end, @Nullable Zone zone) {
        long micros = steps == null ? StepParser.UNDECIDED : steps.parse(text, start, end, zone);
        if (micros != StepParser.UNDECIDED) {
            return micros;
        }
        JavaTimeParser parser = javaTime;
        if (parser == null) {
            parser = new JavaTimeParser(tokens);
            javaTime = parser;
        }
        return parser.parse(new String(text, start, end - start, UTF_8), zone);
    }

    /** The error for text that gave {@link Micros#INVALID}. */
    public TimeException mismatch(byte[] text, int start, int end) {
        return TimeCondition.CANNOT_PARSE_TIMESTAMP.error(
                TimeCondition.quote(new String(text, start, end - start, UTF_8))
                        + " is not a date or time in the pattern " + TimeCondition.quote(pattern) + ".");
    }
}
