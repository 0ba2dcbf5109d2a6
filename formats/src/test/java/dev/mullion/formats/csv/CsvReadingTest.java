package dev.mullion.formats.csv;

import static dev.mullion.columns.type.ScalarType.BOOLEAN;
import static dev.mullion.columns.type.ScalarType.DATE;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.FLOAT;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP;
import static dev.mullion.columns.type.ScalarType.TIMESTAMP_NTZ;
import static dev.mullion.columns.type.ScalarType.TINYINT;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.formats.InputFile;
import dev.mullion.formats.lines.TextWindow;
import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import dev.mullion.time.text.TimestampText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class CsvReadingTest {
    private static final List<DataType> TEXTS = List.of(STRING, STRING);
    private static final List<DataType> NUMBERED = List.of(INT, STRING);

    @TempDir
    Path folder;

    @Test
    void convertsEachType() {
        List<DataType> types = List.of(BOOLEAN, TINYINT, FLOAT, DOUBLE, new DecimalType(6, 2), new DecimalType(30, 1));
        assertThat(read("TRUE,-7,0.5,1e3,\"1,234.567\",12345678901234567890\n,,,,,\n", types))
                .isEqualTo("[[true, -7, 0.5, 1000.0, 1234.57, 12345678901234567890.0],"
                        + " [null, null, null, null, null, null]]");
    }

    @Test
    void timesFollowThePatternsAndTheZone() {
        List<DataType> types = List.of(DATE, TIMESTAMP, TIMESTAMP_NTZ);
        assertThat(read("1970-01-03,1970-01-01 01:00:01,1970-01-01T00:00:02.5", types, "timeZone", "+01:00"))
                .isEqualTo("[[2, 1000000, 2500000]]");
        String[] patterns = {"dateFormat", "dd/MM/yyyy", "timestampFormat", "HH.mm", "timestampNTZFormat", "ss"};
        assertThat(read("03/01/1970,00.01,07", types, patterns)).isEqualTo("[[2, 60000000, 7000000]]");
    }

    @Test
    void aTimestampWithAZoneIsNoWallClockTime() {
        assertThatThrownBy(() -> read("2024-02-03T10:00:00+02:00", List.of(TIMESTAMP_NTZ)))
                .hasMessageContaining("not a valid TIMESTAMP_NTZ");
    }

    @Test
    void timestampsThatShareAMinuteReadAsTheyDoAlone() {
        Random random = new Random(1);
        List<String> minutes = List.of("2024-03-31 02:30", "2024-10-27T02:30", "2024-1-1 10:0:05", "2024-02-30 00:00");
        List<String> texts = new ArrayList<>();
        for (int row = 0; row < 8000; row++) {
            StringBuilder text = new StringBuilder(minutes.get(row / 50 % minutes.size()));
            for (String choices : List.of("::::.", "012356x", "0123459Z", ".....Z+")) {
                text.append(choices.charAt(random.nextInt(choices.length())));
            }
            random.ints(9, 0, 11).forEach(digit -> text.append(digit == 10 ? "Z" : digit));
            texts.add(text.substring(0, 16 + random.nextInt(13)));
        }
        Zone zone = Zone.of("Europe/Berlin");
        List<Long> expected = texts.stream()
                .map(text -> TimestampText.tryParse(text.getBytes(UTF_8), 0, text.length(), zone))
                .map(instant -> instant == Micros.INVALID ? null : instant)
                .toList();
        CsvFixture csv =
                open(String.join("\n", texts), List.of(TIMESTAMP), "mode", "PERMISSIVE", "timeZone", zone.id());
        assertThat(csv.rows(1 << 20, 100).stream().map(List::getFirst)).containsExactlyElementsOf(expected);
    }

    @Test
    void skipsBlankLinesCommentsAndTheHeader() {
        String text = "\uFEFF\n# a \"note\r\nid,name\r\n\r\n1,x\n  \n#2,y\n3,z";
        for (int pieceSize = 1; pieceSize < 30; pieceSize++) {
            assertThat(open(text, NUMBERED, "header", "true", "comment", "#").rows(pieceSize, 2))
                    .hasToString("[[1, x], [3, z]]");
        }
        assertThat(read("id,name", NUMBERED, "header", "true")).isEqualTo("[]");
        assertThat(read("", NUMBERED)).isEqualTo("[]");
    }

    @Test
    void anEmptyQuotedValueIsNullUnlessAnotherValueIs() {
        assertThat(read("\"\",\n", TEXTS)).isEqualTo("[[null, null]]");
        assertThat(read("\"\",\nNA,\"NA\"\n\"\",\"a\"\"\"", TEXTS, "nullValue", "NA"))
                .isEqualTo("[[, null], [null, null], [, a\"]]");
    }

    @Test
    void takesOtherDelimitersAndQuotes() {
        assertThat(read("a|b||'c||d'", TEXTS, "sep", "||", "quote", "'")).isEqualTo("[[a|b, c||d]]");
        assertThat(read("中，文\n", TEXTS, "delimiter", "，")).isEqualTo("[[中, 文]]");
        assertThat(read("\"a\t\"b\"", TEXTS, "sep", "\\t", "quote", "")).isEqualTo("[[\"a, \"b\"]]");
    }

    @Test
    void trimsOnlyOnRequest() {
        assertThat(read("a , b ", TEXTS)).isEqualTo("[[a ,  b ]]");
        assertThat(read("a , \" b,\"", TEXTS, "ignoreLeadingWhiteSpace", "true"))
                .isEqualTo("[[a ,  b,]]");
        assertThat(read("a , b ", TEXTS, "ignoreTrailingWhiteSpace", "true")).isEqualTo("[[a,  b]]");
    }

    @Test
    void takesDoubledAndEscapedQuotes() {
        assertThat(read("\"say \"\"hi\"\"\",\"C:\\dir\\\"\n\"x\",y", TEXTS))
                .isEqualTo("[[say \"hi\", C:\\dir\\], [x, y]]");
        assertThat(read("\"say \\\"hi\\\"\",b", TEXTS)).isEqualTo("[[say \"hi\", b]]");
    }

    @Test
    void anAmbiguousBackslashFollowsTheRestOfTheFileOrIsRefused() {
        String ambiguous = "1,\"a\\\\b\"\n";
        assertThat(read(ambiguous + "2,\"\\\"\"", NUMBERED)).isEqualTo("[[1, a\\b], [2, \"]]");
        assertThat(read(ambiguous + "2,\"\"\"\"", NUMBERED)).isEqualTo("[[1, a\\\\b], [2, \"]]");
        assertThat(read(ambiguous, NUMBERED, "escape", "\\")).isEqualTo("[[1, a\\b]]");
        assertThatThrownBy(() -> read(ambiguous, NUMBERED)).hasMessageContainingAll("line 1", "option escape");
    }

    @Test
    void aMalformedRowNamesItsPlaceAndTheWayToAllowIt() {
        String good = "1,\"two\nlines\"\r\n\n";
        assertThatThrownBy(() -> read(good + "x,y", NUMBERED))
                .hasMessageContainingAll("t.csv, line 4, column 1 (a): 'x' is not a valid INT", "PERMISSIVE");
        assertThatThrownBy(() -> read(good + "2", NUMBERED))
                .hasMessageContaining("line 4, column 2 (b): the row has 1");
        assertThatThrownBy(() -> read(good + "2,y,z", NUMBERED))
                .hasMessageContaining("line 4, column 3: the row has 3");
        assertThatThrownBy(() -> read(good + "2,\"y\n3,z", NUMBERED))
                .hasMessageContaining("line 4, column 2 (b): the quote is never closed");
        assertThatThrownBy(() -> read(good + "2,\"y\"z", NUMBERED)).hasMessageContaining("follows the closing quote");
        assertThatThrownBy(() -> read(good, NUMBERED, "multiLine", "false"))
                .hasMessageContainingAll("line 1", "multiLine");
        assertThatThrownBy(() ->
                        open("1,x\n".repeat(99) + "3000000000,x", NUMBERED).rows(16, 3))
                .hasMessageContaining("line 100, column 1");
    }

    @Test
    void lenientModesKeepTheRowsAroundAMalformedOne() {
        String text = "1,a\nx,b\n3\n4,d,e\n\"5,f\n6,\"g\"\n";
        assertThat(read(text, NUMBERED, "mode", "permissive"))
                .isEqualTo("[[1, a], [null, b], [3, null], [4, d], [null, null], [6, g]]");
        assertThat(read(text, NUMBERED, "mode", "DROPMALFORMED")).isEqualTo("[[1, a], [6, g]]");
    }

    @Test
    void textIsUtf8UnlessAnEncodingIsNamed() {
        String text = "1,中文\n".repeat(9000);
        InputFile gbk = CsvFixture.write(folder.resolve("gbk.csv"), text.getBytes(Charset.forName("GBK")));
        assertThat(CsvFixture.of(gbk, NUMBERED, "encoding", "GBK").text()).isEqualTo(read(text, NUMBERED));
        assertThatThrownBy(() -> CsvFixture.of(gbk, NUMBERED).text())
                .hasMessageContainingAll("line 1, column 2", "option encoding");
        assertThat(CsvFixture.of(gbk, NUMBERED, "mode", "PERMISSIVE").text()).startsWith("[[1, \uFFFD");

        String faces = "1,😀\n".repeat(30_000);
        InputFile wide = CsvFixture.write(folder.resolve("wide.csv"), faces.getBytes(UTF_16));
        assertThat(CsvFixture.of(wide, NUMBERED, "encoding", "UTF-16").text()).isEqualTo(read(faces, NUMBERED));
    }

    @Test
    void aCharacterDividedBetweenRowsIsNotValid() {
        byte[] halves = {(byte) 0xC3, '\n', (byte) 0xA9, '\n'};
        InputFile file = CsvFixture.write(folder.resolve("t.csv"), halves);
        assertThatThrownBy(() -> CsvFixture.of(file, List.of(STRING)).text()).hasMessageContaining("not valid UTF-8");
    }

    @Test
    void readsEveryMemberOfAGzipFileAndRefusesOneCutShort() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : List.of("id,name\n1,a\n", "2,b\n")) {
            try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
                gzip.write(member.getBytes(UTF_8));
            }
        }
        Path path = folder.resolve("t.csv.gz");
        InputFile file = CsvFixture.write(path, bytes.toByteArray());
        assertThat(CsvFixture.of(file, NUMBERED, "header", "true").rows(2, 1)).hasToString("[[1, a], [2, b]]");
        CsvFixture.write(path, Arrays.copyOf(bytes.toByteArray(), 20));
        assertThatThrownBy(() -> CsvFixture.of(file, NUMBERED).text()).hasMessageContaining("cut short");
    }

    /** Each line closes the quote of the one before and opens another, so none may be followed to the file's end. */
    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void strayQuotesOnEveryLineAreReadPastInLinearTime() {
        assertThat(CsvFixture.of(CsvFixture.write(folder, "a\",\"b\n".repeat(200_000)), TEXTS, "mode", "permissive")
                        .rows(List.of(), 1 << 24, 4096))
                .hasSize(200_000);
    }

    @Test
    void aRecordMayHaveSixteenMegabytes() {
        String value = "x".repeat((int) TextWindow.MAX_RECORD.bytes() - 3);
        assertThat(open("0,a\n1," + value + "\n2,b", NUMBERED).rows(List.of(0), 1 << 23, 10))
                .hasToString("[[0], [1], [2]]");
        assertThatThrownBy(() -> open("0,a\n1,x" + value + "\n", NUMBERED).rows(1 << 30, 10))
                .hasMessageContaining("line 2: a record may have at most 16 MB");
    }

    @Test
    void refusesWhatItDoesNotImplement() {
        assertThatThrownBy(() -> read("", TEXTS, "heder", "true")).hasMessageContainingAll("heder", "header");
        assertThatThrownBy(() -> read("", TEXTS, "header", "yes")).hasMessageContaining("true or false");
        assertThatThrownBy(() -> read("", TEXTS, "encoding", "nope")).hasMessageContaining("character set");
        assertThatThrownBy(() -> read("", List.of(DATE), "dateFormat", "qqqqqq"))
                .hasMessageContaining("dateFormat");
        assertThatThrownBy(() -> read("", List.of(new ArrayType(INT, true)))).hasMessageContaining("ARRAY<INT>");
    }

    private CsvFixture open(String text, List<? extends DataType> types, String... options) {
        return CsvFixture.of(CsvFixture.write(folder, text), types, options);
    }

    private String read(String text, List<? extends DataType> types, String... options) {
        return open(text, types, options).text();
    }
}
