package dev.mullion.function.general.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TripwiresTest {
    private static final List<String> PARTS =
            List.of(("a a b 1 . ( ( ) ) ) () (a) (?: (?<n> (?= (?! (?<= (?<! (?> (?i) (?-i: | | [ [^ ] ] [a]"
                            + " && - ^ $ ? * + {2} {0,2} } \\b \\B \\z \\G \\1 \\11 \\k<n> \\( \\[ \\] \\\\ \\Q \\E \\p{L} \\x{61} \\c( 😀")
                    .split(" "));

    /** Makes any pattern need wires. */
    private static final String COSTLY = "(?:x(?:){1000})?";

    @Test
    void wiresChangeNoMatch() {
        Random random = new Random(1);
        int wired = 0;
        for (int trial = 0; trial < Integer.getInteger("fuzz.cases", 10_000); trial++) {
            StringBuilder written = new StringBuilder(COSTLY);
            random.ints(random.nextInt(1, 8), 0, PARTS.size()).forEach(part -> written.append(PARTS.get(part)));
            Pattern plain;
            try {
                plain = Pattern.compile(written.toString());
            } catch (PatternSyntaxException invalid) {
                continue;
            }
            Regex regex = Regex.of(written.toString());
            wired += regex.pattern().pattern().equals(plain.pattern()) ? 0 : 1;
            for (String text : List.of("", "aab A1", "a11(?=)[]^$|😀b\\")) {
                assertThat(matches(regex.matcher(text)))
                        .as("%s in %s", written, text)
                        .isEqualTo(matches(plain.matcher(text)));
            }
        }
        assertThat(wired).isGreaterThan(1000);
    }

    static Stream<String> endless() {
        return Stream.of(
                "(((){9999}){9999}){9999}",
                "(?:^{2147483647}){2147483647}",
                "(?:{2147483647}){2147483647}",
                "()(?:\\1{2147483647}){2147483647}",
                "(|)".repeat(60) + "(?!)",
                "(a?|b?)".repeat(60) + "(?!)",
                "$?".repeat(60) + "(?!)");
    }

    @ParameterizedTest
    @MethodSource("endless")
    void aLoopThatReadsNothingCanBeStopped(String written) {
        Regex regex = Regex.of(written);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> regex.find(regex.matcher(""))).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void everydayPatternsGetNone() {
        assertThat(Tripwires.addTo("^((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)$"))
                .isNull();
    }

    private static List<String> matches(Matcher matcher) {
        return matcher.results()
                .flatMap(match -> IntStream.rangeClosed(0, match.groupCount())
                        .mapToObj(group -> match.start(group) + "-" + match.end(group)))
                .toList();
    }
}
