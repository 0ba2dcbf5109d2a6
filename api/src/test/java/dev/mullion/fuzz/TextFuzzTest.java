package dev.mullion.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged CSV, JSON and text, under random options. */
class TextFuzzTest {
    private static final List<String> VALUES = List.of(
            "",
            " ",
            "\n",
            "\r",
            "\r\n",
            "\t",
            "\0",
            "\uFEFF",
            "é",
            "😀",
            "\"",
            "\\",
            "'",
            ",",
            "-",
            "+",
            ".",
            "0",
            "-0",
            "007",
            "1e400",
            "1e-999999999",
            "1e2147483647",
            "9223372036854775808",
            "9".repeat(39),
            "0.1e+",
            "NaN",
            "-Infinity",
            "null",
            "true",
            "2024-02-30",
            "0000-01-01",
            "+999999-12-31",
            "2024-02-29T25:00:00",
            "2024-02-29 12:00:00+19:00",
            "2024-02-29 12:00:00.1234567891 Europe/Nowhere");

    private static final List<String> CSV_TOKENS = tokens(
            ";",
            "|",
            "\"\"",
            "\\\"",
            "\",\"",
            "#",
            "sep=;\n",
            "Total",
            "1,234.5",
            "1.234,5",
            "31/12/2024",
            "Feb 29, 2024",
            "(12)",
            ",,,,,\n");

    private static final List<String> JSON_TOKENS = tokens(
            "{",
            "}",
            "[",
            "]",
            ":",
            "{}",
            "[]",
            "{\"a\":",
            "\"id\":1,",
            "\"ID\":[],",
            "\"\":",
            "\\u",
            "\\ud83d",
            "\\u0000",
            "/*",
            "//",
            "_corrupt_record");

    private static final List<String> CSV = List.of(
            "id,name,price,day,at,ok\n"
                    + "1,pin,2.5,2024-02-29,2024-02-29 12:00:01.5,true\n2,\"a, \"\"b\"\"\",,2023-01-31,2024-02-29 12:00:02,false\n"
                            .repeat(4),
            "Sales;;;;;\r\n\r\nid;name;price;day;at;ok\r\n;;EUR;;;\r\n"
                    + "1;\"zwei\r\nZeilen\";1.234,5;29.02.2024;29.02.2024 8:15;TRUE\r\n2;订单;0,5;01.03.2024;;FALSE\r\n"
                            .repeat(2)
                    + "Total;;2.470,0;;;",
            "1\t\"back\\\\slash \\\"x\\\"\"\t1e3\t2024-01-01\t2024-01-01T00:00:00Z\ttrue\n".repeat(3));

    private static final String ROW = """
            {"id": 1, "name": "caf\\u00e9\\n", "price": 2.50, "day": "2024-02-29", "at": "2024-02-29T12:00:01Z", "ok": true, \
            "tags": ["a", null], "point": {"x": -1e3, "in": [{"y": 12345678901234567890}]}, "data": "AQI="}""";

    private static final List<String> JSON = List.of(
            (ROW + "\n").repeat(5),
            "[" + (ROW + ",\n").repeat(2) + "{}]",
            (ROW.replace(", ", ",\r\n  ") + "\r\n").repeat(2));

    private static final List<String> COLUMNS = List.of(
            "id INT, name STRING, price DECIMAL(5,2), day DATE, at TIMESTAMP, ok BOOLEAN",
            "id TINYINT, name BINARY, price DECIMAL(38,10), day STRING, at TIMESTAMP_NTZ, ok FLOAT, _corrupt_record STRING");

    private static final List<String> NESTED_COLUMNS = List.of(
            "tags ARRAY<STRING>, point STRUCT<x: DOUBLE, `in`: ARRAY<MAP<STRING, DECIMAL(20,0)>>>, data BINARY",
            "point VARIANT, price VARIANT, tags MAP<STRING, INT>, name INTERVAL DAY, id TIMESTAMP");

    private static final List<String> OPTIONS =
            List.of("mode 'PERMISSIVE'", "mode 'DROPMALFORMED'", "encoding 'windows-1252'", "encoding 'Shift_JIS'");

    /** These name a column that a sound file gives, and that a table cannot have. */
    private static final Set<String> OF_COLUMNS = Set.of("INVALID_CORRUPT_RECORD_TYPE", "COLUMN_ALREADY_EXISTS");

    @TempDir
    Path folder;

    @Test
    void csv() {
        List<String> options = List.of(
                "header true",
                "inferSchema true",
                "multiLine true",
                "multiLine false",
                "sep ';'",
                "sep ', '",
                "escape '\\\\'",
                "escape '\"'",
                "quote ''",
                "comment '#'",
                "nullValue 'null'",
                "skipRows 1",
                "skipFooter 1",
                "headerRows 2",
                "decimalMark ','",
                "ignoreLeadingWhiteSpace true",
                "ignoreTrailingWhiteSpace true",
                "dateFormat 'd.M.yyyy'",
                "enforceSchema false");
        run("csv", 250, CSV, CSV_TOKENS, COLUMNS, options);
    }

    @Test
    void json() {
        List<String> options = List.of(
                "multiLine true",
                "multiLine false",
                "allowComments true",
                "allowUnquotedFieldNames true",
                "allowNumericLeadingZeros true",
                "allowUnquotedControlChars true",
                "allowBackslashEscapingAnyCharacter true",
                "prefersDecimal true",
                "inferTimestamp true",
                "primitivesAsString true",
                "dropFieldIfAllNull true",
                "lineSep '\\n'");
        run(
                "json",
                500,
                JSON,
                JSON_TOKENS,
                Stream.concat(COLUMNS.stream(), NESTED_COLUMNS.stream()).toList(),
                options);
    }

    @Test
    void text() {
        run("text", 50, CSV, VALUES, List.of("value STRING"), List.of("wholetext true", "lineSep ';;'"));
    }

    private void run(
            String format,
            int cases,
            List<String> samples,
            List<String> tokens,
            List<String> columns,
            List<String> own) {
        List<String> options = Stream.concat(OPTIONS.stream(), own.stream()).toList();
        try (Session session =
                Campaign.session().config("mullion.batch.size", "3").create()) {
            Campaign.run(
                    format,
                    cases,
                    Campaign.mentions(folder)
                            .or(error -> OF_COLUMNS.contains(error.condition().name())),
                    random -> {
                        byte[] bytes = Damage.pick(samples, random).getBytes(UTF_8);
                        for (int changes = random.nextInt(1, 5); changes > 0; changes--) {
                            bytes = Damage.text(bytes, tokens, random);
                        }
                        Path file = store(bytes, format, random);
                        if (!format.equals("text") && random.nextInt(4) == 0) {
                            Campaign.read(session, "SELECT * FROM '" + file + "'");
                            return;
                        }
                        Map<String, String> chosen = new TreeMap<>(Map.of("path", "path '" + file + "'"));
                        for (int count = random.nextInt(5); count > 0; count--) {
                            String option = Damage.pick(options, random);
                            chosen.put(option.substring(0, option.indexOf(' ')), option);
                        }
                        session.execute("CREATE OR REPLACE TEMP VIEW t %s USING %s OPTIONS (%s)"
                                .formatted(
                                        random.nextBoolean() ? "" : "(" + Damage.pick(columns, random) + ")",
                                        format,
                                        String.join(", ", chosen.values())));
                        Campaign.read(session, random.nextInt(8) == 0 ? "SELECT count(*) FROM t" : "TABLE t");
                    });
        }
    }

    /** One file in eight is in gzip, which may itself be damaged. */
    private Path store(byte[] bytes, String format, Random random) throws IOException {
        if (random.nextInt(8) > 0) {
            return Files.write(folder.resolve("data." + format), bytes);
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(bytes);
        }
        return Files.write(
                folder.resolve("data." + format + ".gz"),
                random.nextBoolean() ? packed.toByteArray() : Damage.binary(packed.toByteArray(), random));
    }

    private static List<String> tokens(String... syntax) {
        return Stream.concat(VALUES.stream(), Stream.of(syntax)).toList();
    }
}
