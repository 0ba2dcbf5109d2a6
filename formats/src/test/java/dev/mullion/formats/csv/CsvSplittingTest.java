package dev.mullion.formats.csv;

import static dev.mullion.columns.type.ScalarType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random files, written and read by FastCSV, must read the same here however they are cut. */
class CsvSplittingTest {
    private static final String ONE_LINE = "aaaabbbc0123 ,;|\t\"#é中😀";

    @TempDir
    Path folder;

    @Test
    void agreesWithFastCsvWhereverPiecesAreCut() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            compare(new Random(seed), ONE_LINE);
        }
    }

    @Test
    void lineBreaksInQuotesAreReadOnOneThread() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            compare(new Random(seed), ONE_LINE + "\n\r", "multiLine", "true");
        }
    }

    @Test
    void backslashesAreTextWhenTheEscapeIsTheQuote() throws IOException {
        for (int seed = 0; seed < 100; seed++) {
            compare(new Random(seed), ONE_LINE + "\\\\", "escape", "\"");
        }
    }

    @Test
    void aLateLineBreakInQuotesIsReadRightOrRefusedWithItsCause() {
        String text = "a,b\n".repeat(1001) + "1,\"x\n2,y\n3,z\"\n".repeat(3) + "c,d\n";
        int refusals = 0;
        for (String mode : List.of("FAILFAST", "PERMISSIVE")) {
            CsvFixture csv = CsvFixture.of(CsvFixture.write(folder, text), List.of(STRING, STRING), "mode", mode);
            List<List<Object>> expected = read(text, ',');
            for (int pieceSize = 20; pieceSize < 90; pieceSize++) {
                try {
                    assertThat(csv.rows(pieceSize, 7)).isEqualTo(expected);
                } catch (MullionException e) {
                    assertThat(e).hasMessageContaining("multiLine");
                    refusals++;
                }
            }
        }
        assertThat(refusals).isBetween(1, 139);
    }

    @Test
    void aPieceThatStartsInsideQuotesNamesThatCause() {
        String text = "a,b\n".repeat(1001) + "1,\"" + "x\n".repeat(3000) + "\"\n";
        CsvFixture csv = CsvFixture.of(CsvFixture.write(folder, text), List.of(STRING, STRING));
        CsvPiece last = csv.table().pieces(csv.file(), List.of(0), 6000).getLast();
        assertThatThrownBy(() -> {
                    try (var reader = last.open(10)) {
                        reader.next();
                    }
                })
                .hasMessageContainingAll("line 1002", "multiLine");
    }

    @Test
    void anEarlyLineBreakInQuotesKeepsTheFileWhole() {
        String text = "1,\"x\n2,y\"\n".repeat(50);
        CsvFixture csv = CsvFixture.of(CsvFixture.write(folder, text), List.of(STRING, STRING));
        assertThat(csv.rows(5, 7)).isEqualTo(read(text, ','));
    }

    private void compare(Random random, String alphabet, String... options) throws IOException {
        int width = 2 + random.nextInt(5);
        char delimiter = ",;|\t".charAt(random.nextInt(4));
        String text = write(random, alphabet, width, delimiter);
        List<String> all = new ArrayList<>(List.of(options));
        all.addAll(List.of("sep", String.valueOf(delimiter)));
        String saved = (random.nextInt(4) == 0 ? "\uFEFF" : "") + text;
        CsvFixture csv = CsvFixture.of(
                CsvFixture.write(folder, saved), Collections.nCopies(width, STRING), all.toArray(String[]::new));

        List<Integer> wanted = new ArrayList<>(IntStream.range(0, width).boxed().toList());
        Collections.shuffle(wanted, random);
        List<Integer> some = wanted.subList(0, random.nextInt(width + 1));
        List<List<Object>> expected = read(text, delimiter).stream()
                .map(row -> some.stream().map(row::get).toList())
                .toList();
        long tinyPiece = 1L + text.length() / 200 + random.nextInt(60);
        assertThat(csv.rows(some, tinyPiece, 1 + random.nextInt(7))).as(text).isEqualTo(expected);
        assertThat(csv.rows(some, 1 << 20, 1 + random.nextInt(300))).as(text).isEqualTo(expected);
    }

    private static String write(Random random, String alphabet, int width, char delimiter) throws IOException {
        int[] letters = alphabet.codePoints().toArray();
        int variety = 1 + random.nextInt(letters.length + 10);
        int maxLength = random.nextBoolean() ? 4 : 25;
        StringWriter text = new StringWriter();
        CsvWriter.CsvWriterBuilder builder = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR)
                        .get(random.nextInt(3)));
        try (CsvWriter writer =
                (random.nextInt(3) == 0 ? builder.quoteStrategy(QuoteStrategies.ALWAYS) : builder).build(text)) {
            for (int row = random.nextInt(random.nextInt(5) == 0 ? 500 : 20); row > 0; row--) {
                List<String> values = new ArrayList<>();
                for (int field = 0; field < width; field++) {
                    StringBuilder value = new StringBuilder();
                    for (int length = random.nextInt(maxLength); length > 0; length--) {
                        value.appendCodePoint(letters[random.nextInt(variety) % letters.length]);
                    }
                    values.add(value.toString());
                }
                // A line of nothing but white space is blank, as in Spark.
                if (String.join("", values).isBlank()) {
                    values.set(width - 1, "z");
                }
                writer.writeRecord(values);
            }
        }
        String written = text.toString();
        return random.nextBoolean() ? written : written.replaceFirst("[\r\n]+\\z", "");
    }

    private static List<List<Object>> read(String text, char delimiter) {
        List<List<Object>> rows = new ArrayList<>();
        for (CsvRecord record : de.siegmar.fastcsv.reader.CsvReader.builder()
                .fieldSeparator(delimiter)
                .ofCsvRecord(text)) {
            rows.add(record.getFields().stream()
                    .<Object>map(value -> value.isEmpty() ? null : value)
                    .toList());
        }
        return rows;
    }
}
