package dev.mullion.time.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.time.Micros;
import dev.mullion.time.TimeException;
import dev.mullion.time.Zone;
import dev.mullion.time.text.TimestampText;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternTest {
    private static final String FIXED = "yyyy MM MMM dd HH mm ss SSS SSSSSSSSS";
    private static final String PARSED = FIXED
            + " y yy yyy yyyyy M MMMM LL LLL d D DD DDD H h hh K KK k kk m s S a X XX XXX x xx xxx Z"
            + " [HH] [.SSS] [XXX] ['T'H[:mm]]";
    private static final String PRINTED =
            PARSED + " G GGGG E EEEE Q QQ QQQ QQQQ q XXXX XXXXX xxxxx ZZZZ ZZZZZ VV zzzz O 'o''clock' ''";

    private static Arbitrary<String> patterns(String fields, String... separators) {
        return Arbitraries.of(fields.split(" "))
                .flatMap(field -> Arbitraries.of(separators).map(separator -> field + separator))
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .uniqueElements(part -> part.charAt(0))
                .map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<String> printed() {
        return Arbitraries.oneOf(
                patterns(FIXED, "", "-", "年"), patterns(FIXED + " E EEE hh a", " ", ":"), patterns(PRINTED, " ", "/"));
    }

    @Provide
    Arbitrary<String> parsed() {
        return Arbitraries.oneOf(patterns(FIXED, "", "-", "年"), patterns(PARSED, "", " ", ":", "-"));
    }

    @Provide
    Arbitrary<Zone> zones() {
        return Arbitraries.of("UTC", "America/St_Johns", "Europe/London", "Asia/Tokyo", "-00:00:30")
                .map(Zone::of);
    }

    @Provide
    Arbitrary<Long> instants() {
        return Arbitraries.of(1L << 52, 1L << 55, 1L << 62)
                .flatMap(limit -> Arbitraries.randomValue(random -> random.nextLong(-limit, limit)));
    }

    @Property(seed = "1", tries = 4000)
    void printsAsJavaTimeDoes(
            @ForAll("printed") String pattern, @ForAll("zones") Zone zone, @ForAll("instants") long instant) {
        String expected = DateTimeFormatter.ofPattern(
                        pattern.contains("G") ? pattern : pattern.replace('y', 'u'), Locale.US)
                .format(Micros.toInstant(instant).atZone(zone.zoneId()));
        assertThat(DatetimePrinter.of(pattern).toString(instant, zone)).isEqualTo(expected);
    }

    @Property(seed = "2", tries = 4000)
    void parsesAsJavaTimeDoes(
            @ForAll("parsed") String pattern,
            @ForAll("zones") Zone zone,
            @ForAll("instants") long instant,
            @ForAll Random random) {
        DatetimeParser parser = DatetimeParser.of(pattern);
        JavaTimeParser oracle = new JavaTimeParser(PatternLexer.forParsing(pattern));
        String printed = DatetimePrinter.of(pattern).toString(instant, zone);
        for (String text : new String[] {printed, damage(printed, random), damage(printed, random)}) {
            byte[] bytes = ("1" + text + "1").getBytes(UTF_8);
            assertThat(parser.tryParse(bytes, 1, bytes.length - 1, zone))
                    .as(text)
                    .isEqualTo(oracle.parse(text, zone));
            assertThat(parser.tryParseLocal(bytes, 1, bytes.length - 1))
                    .as(text)
                    .isEqualTo(oracle.parse(text, null));
        }
    }

    /** The expected values are Spark 4.1's. */
    @ParameterizedTest
    @CsvSource({
        "America/Sao_Paulo, 2021-07-01, BRT",
        "Australia/Lord_Howe, 2021-01-01, LHDT",
        "Australia/Lord_Howe, 2021-07-01, LHST",
        "PST, 2021-07-01, PDT",
        "UTC, 2021-07-01, UTC",
        "GMT+1, 2021-07-01, GMT+01:00"
    })
    void abbreviatesZonesAsSparkDoes(String id, String date, String expected) {
        Zone zone = Zone.of(id);
        assertThat(DatetimePrinter.of("z").toString(TimestampText.parse(date, zone), zone))
                .isEqualTo(expected);
    }

    /** Inserts, replaces or removes one character. */
    private static String damage(String text, Random random) {
        String characters = "0123456789+-: tz";
        int place = random.nextInt(text.length());
        String inserted = random.nextInt(4) == 0 ? "" : "" + characters.charAt(random.nextInt(characters.length()));
        return text.substring(0, place) + inserted + text.substring(place + (random.nextInt(4) == 0 ? 0 : 1));
    }

    /** The expected values are Spark 4.1's. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2020-1-1          | yyyy-MM-dd        |
            24                | kk                | 1970-01-01 00:00:00
            12                | hh                | 1970-01-01 00:00:00
            13 am             | HH a              |
            PM                | a                 | 1970-01-01 12:00:00
            2020 100          | yyyy DDD          | 2020-04-09 00:00:00
            2020 100 01       | yyyy DDD MM       |
            02-29             | MM-dd             |
            +12345            | yyyy              | +12345-01-01 00:00:00
            12345             | yyyy              |
            05.1              | ss.SSS            | 1970-01-01 00:00:05.1
            20200101120000123 | yyyyMMddHHmmssSSS |
            2020 BC           | yyyy G            | -2019-01-01 00:00:00
            2020-01-01t05     | yyyy-MM-dd'T'HH   | 2020-01-01 05:00:00
            """)
    void parsesAsSparkDoes(String text, String pattern, String expected) {
        long instant = DatetimeParser.of(pattern).tryParse(text.getBytes(UTF_8), 0, text.length(), Zone.UTC);
        assertThat(instant == Micros.INVALID ? null : TimestampText.toString(instant, Zone.UTC))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            YYYY  | INCONSISTENT_BEHAVIOR_CROSS_VERSION
            e     | INCONSISTENT_BEHAVIOR_CROSS_VERSION
            ddd   | INCONSISTENT_BEHAVIOR_CROSS_VERSION
            F     | INCONSISTENT_BEHAVIOR_CROSS_VERSION
            ]     | INCONSISTENT_BEHAVIOR_CROSS_VERSION
            q     | INVALID_DATETIME_PATTERN
            B     | INVALID_DATETIME_PATTERN
            OO    | INVALID_DATETIME_PATTERN
            yyyy' | INVALID_DATETIME_PATTERN
            """)
    void refusesAsSparkDoes(String pattern, String condition) {
        assertThatThrownBy(() -> DatetimeParser.of(pattern))
                .hasMessageContaining(pattern)
                .isInstanceOfSatisfying(
                        TimeException.class,
                        error -> assertThat(error.condition()).startsWith(condition));
    }
}
