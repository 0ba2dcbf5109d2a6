package dev.mullion.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Jackson is the oracle of the plain scanner. */
class ScannerTest {
    private static final String[] SCALARS = {
        "0",
        "-0",
        "12",
        "-1.50",
        "1e5",
        "2E-3",
        "true",
        "false",
        "null",
        "\"\"",
        "\"a\"",
        "\"a longer text, 数据 😀\"",
        "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"",
        "\"a\\u0041\\u00e9 \\u6570\\uD83D\\ude00é\""
    };
    private static final String DAMAGE = "{}[]:,\"\\ \t\n0-+.eEtnuD\u0001";

    @Test
    void whatThePlainScannerTakesJacksonReadsTheSameWay() {
        Random random = new Random(1);
        Tape plainTape = new Tape();
        Tape fullTape = new Tape();
        PlainScanner plain = new PlainScanner(plainTape);
        FullScanner full = new FullScanner(Set.of(), fullTape);
        int templated = 0;
        for (int i = 0; i < 30_000; i++) {
            // Runs of one shape let the scanner use a template.
            StringBuilder json = new StringBuilder("[" + value(new Random(i / 400 * 7919L), random, 3) + "]");
            boolean isDamaged = random.nextInt(4) == 0;
            if (isDamaged) {
                int at = random.nextInt(json.length());
                json.replace(at, at + random.nextInt(2), "" + DAMAGE.charAt(random.nextInt(DAMAGE.length())));
            }
            byte[] text = ("xx" + json + "\"]}" + " ".repeat(16)).getBytes(UTF_8);
            int end = text.length - 19;
            if (plain.scan(text, 2, end) == PlainScanner.GIVEN_UP) {
                assertThat(isDamaged).as("%s", json).isTrue();
            } else {
                full.scan(text, 2, end, false);
                assertThat(tokens(plainTape)).as("%s", json).isEqualTo(tokens(fullTape));
                templated += plainTape.template() == null ? 0 : 1;
            }
        }
        assertThat(templated).isGreaterThan(1000);
    }

    private static String value(Random shape, Random random, int depth) {
        int kind = depth == 0 ? 0 : shape.nextInt(3);
        if (kind == 0) {
            return SCALARS[random.nextInt(SCALARS.length)];
        }
        StringJoiner parts = kind == 1 ? new StringJoiner(",", "[", "]") : new StringJoiner(" , ", "{ ", "\t}");
        for (int i = shape.nextInt(4); i > 0; i--) {
            parts.add((kind == 1 ? "" : "\"k" + i + "\": ") + value(shape, random, depth - 1));
        }
        return parts.toString();
    }

    private static List<String> tokens(Tape tape) {
        List<String> tokens = new ArrayList<>();
        for (int token = Tape.ROOT; token < tape.next(Tape.ROOT); token = Tape.first(token)) {
            tokens.add(tape.kind(token) + " " + tape.bytes(token) + " " + tape.origin(token) + " " + tape.next(token));
        }
        return tokens;
    }
}
