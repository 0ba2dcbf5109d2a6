package dev.mullion.formats.csv;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.text.Ascii;
import dev.mullion.formats.text.TimeParser;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of dates and timestamps that inference tries: ISO or the given patterns, and then those of people and
 * spreadsheets. A set of them is a long, with a bit for each. It serves one thread.
 */
final class TimeSpellings {
    /** Each order of day and month is followed by its opposite, so that 03/04/2021 alone settles nothing. */
    private static final List<String> DATES = List.of(
            "yyyy-M-d",
            "yyyy/M/d",
            "yyyy.M.d",
            "yyyy'年'M'月'd'日'",
            "d/M/yyyy",
            "M/d/yyyy",
            "d-M-yyyy",
            "M-d-yyyy",
            "d.M.yyyy",
            "M.d.yyyy",
            "d MMM yyyy",
            "d-MMM-yyyy",
            "d MMMM yyyy",
            "MMM d yyyy",
            "MMM d, yyyy",
            "MMMM d, yyyy");

    private static final List<String> TIMES = List.of("", "[ H:mm[:ss[.SSSSSS]]]", "[ h:mm[:ss] a]");

    /** A date fits each of {@link #TIMES}. */
    private static final long WITH_ANY_TIME = 0b111;

    record Spelling(ScalarType type, @Nullable String pattern) {}

    private final List<Spelling> spellings = new ArrayList<>();
    private final int stated;
    private final Zone zone;

    /** Compiled only when a value calls for them, since most files need few. */
    private final @Nullable TimeParser[] parsers;

    /** For each spelling, those that fit whatever it fits. */
    private final long[] implied;

    TimeSpellings(CsvOptions options) {
        zone = options.zone();
        boolean seeksDates = options.prefersDate();
        for (ScalarType type : List.of(ScalarType.DATE, ScalarType.TIMESTAMP_NTZ, ScalarType.TIMESTAMP)) {
            String pattern = options.patternFor(type);
            if (type == ScalarType.DATE ? seeksDates : type == ScalarType.TIMESTAMP || pattern != null) {
                spellings.add(new Spelling(type, pattern));
            }
        }
        stated = spellings.size();
        for (String date : seeksDates ? DATES : List.<String>of()) {
            for (String time : TIMES) {
                spellings.add(new Spelling(time.isEmpty() ? ScalarType.DATE : ScalarType.TIMESTAMP, date + time));
            }
        }
        parsers = new TimeParser[spellings.size()];
        implied = new long[spellings.size()];
        for (int i = 0; i < implied.length; i++) {
            implied[i] = (i >= stated && spellings.get(i).type() == ScalarType.DATE ? WITH_ANY_TIME : 1) << i;
        }
        if (seeksDates && spellings.getFirst().pattern() == null) {
            implied[0] |=
                    (WITH_ANY_TIME << stated) | (spellings.get(stated - 1).pattern() == null ? 1L << (stated - 1) : 0);
        }
    }

    long all() {
        return (1L << spellings.size()) - 1;
    }

    /** Those of {@code candidates} that fit the value. */
    long fitting(long candidates, byte[] text, int from, int to) {
        int start = Ascii.trimStart(text, from, to);
        int end = Ascii.trimEnd(text, start, to);
        long ofStated = (1L << stated) - 1;
        long fitting = tried(candidates & ofStated, text, start, end);
        if (fitting == 0 && candidates > ofStated && hasYearAndDay(text, start, end)) {
            fitting = tried(candidates & ~ofStated, text, start, end);
        }
        return fitting & candidates;
    }

    /** The first of a set that is not empty. */
    Spelling first(long set) {
        return spellings.get(Long.numberOfTrailingZeros(set));
    }

    /** The spelling in the set that reads the day and the month of its first the other way round, if there is one. */
    @Nullable
    Spelling opposite(long set) {
        int first = Long.numberOfTrailingZeros(set);
        String pattern = set == 0 || first < stated ? null : first(set).pattern();
        long opposite = set & (1L << (first + TIMES.size()));
        return pattern != null && pattern.matches("d.M.yyyy.*") && opposite != 0 ? first(opposite) : null;
    }

    private long tried(long candidates, byte[] text, int start, int end) {
        long fitting = 0;
        for (long left = candidates; left != 0; left &= (left - 1) & ~fitting) {
            int index = Long.numberOfTrailingZeros(left);
            fitting |= parser(index).tryParse(text, start, end) == Micros.INVALID ? 0 : implied[index];
        }
        return fitting;
    }

    private TimeParser parser(int index) {
        TimeParser parser = parsers[index];
        if (parser == null) {
            Spelling spelling = spellings.get(index);
            parser = new TimeParser(spelling.type(), spelling.pattern(), zone, true);
            parsers[index] = parser;
        }
        return parser;
    }

    /** Whether the text has a run of four digits and at least one other run. */
    private static boolean hasYearAndDay(byte[] text, int start, int end) {
        int runs = 0;
        boolean year = false;
        for (int at = start; at < end; at++) {
            int after = Ascii.skipDigits(text, at, end);
            runs += after > at ? 1 : 0;
            year |= after - at == 4;
            at = after;
        }
        return year && runs > 1 && end - start > "1234.56".length();
    }
}
