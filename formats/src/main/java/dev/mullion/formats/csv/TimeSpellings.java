package dev.mullion.formats.csv;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.text.Ascii;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The spellings of dates and timestamps that inference tries: ISO or the given patterns, and for a bare path more. */
final class TimeSpellings {
    /** Each order of day and month comes with its opposite, so that 03/04/2021 alone settles nothing. */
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
            "MMM d, yyyy",
            "MMMM d, yyyy");

    private static final List<String> TIMES = List.of("", " H:mm[:ss]", " h:mm[:ss] a");

    private record Spelling(ScalarType type, @Nullable String pattern, ValueParser parser) {
        long read(byte[] text, int start, int end) {
            return parser.tryParseTime(text, start, end);
        }
    }

    private final List<Spelling> stated;
    private final boolean triesOthers;
    private final Zone zone;
    private final List<Spelling> others = new ArrayList<>();

    TimeSpellings(CsvOptions options) {
        triesOthers = options.detectsAll();
        zone = options.zone();
        List<ScalarType> types = options.patternFor(ScalarType.TIMESTAMP_NTZ) == null
                ? List.of(ScalarType.DATE, ScalarType.TIMESTAMP)
                : List.of(ScalarType.DATE, ScalarType.TIMESTAMP_NTZ, ScalarType.TIMESTAMP);
        stated = types.stream()
                .map(type -> spelling(type, options.patternFor(type)))
                .toList();
    }

    private Spelling spelling(ScalarType type, @Nullable String pattern) {
        return new Spelling(type, pattern, new ValueParser(new Column("", type, pattern, null, true), zone));
    }

    /** Compiled only when a value calls for them, since most files have none. */
    private List<Spelling> others() {
        if (others.isEmpty()) {
            for (String date : DATES) {
                for (String time : TIMES) {
                    others.add(spelling(time.isEmpty() ? ScalarType.DATE : ScalarType.TIMESTAMP, date + time));
                }
            }
        }
        return others;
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

    /** The spellings that fit every value of one column so far. */
    final class Remaining {
        private @Nullable List<Spelling> fitting;

        void keepThoseOf(byte[] text, int start, int end) {
            if (fitting == null) {
                fitting = new ArrayList<>(stated);
                drop(fitting, text, start, end);
                if (fitting.isEmpty() && triesOthers && hasYearAndDay(text, start, end)) {
                    fitting.addAll(others());
                }
            }
            drop(fitting, text, start, end);
        }

        /** A column of text unless the values settle how they are to be read. */
        Column column(String name) {
            if (fitting == null || fitting.isEmpty() || fitting.stream().anyMatch(this::hasOpposite)) {
                return Column.text(name);
            }
            Spelling first = fitting.getFirst();
            return new Column(name, first.type(), first.pattern(), null, true);
        }

        private boolean hasOpposite(Spelling spelling) {
            String pattern = spelling.pattern();
            if (fitting == null || pattern == null || !pattern.matches("d.M.yyyy.*")) {
                return false;
            }
            String opposite = "M" + pattern.charAt(1) + "d" + pattern.substring(3);
            return fitting.stream().anyMatch(other -> opposite.equals(other.pattern()));
        }

        private static void drop(List<Spelling> spellings, byte[] text, int start, int end) {
            for (int i = spellings.size() - 1; i >= 0; i--) {
                if (spellings.get(i).read(text, start, end) == Micros.INVALID) {
                    spellings.remove(i);
                }
            }
        }
    }
}
