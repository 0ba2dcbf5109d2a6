package dev.mullion.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.formats.Sampling;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvInferenceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,day,price\nAnn Lee,2024-02-29,1.5\nBo,2024-03-01,20\n",
                "\uFEFFname;day;price\r\nAnn Lee;29.02.2024;1,5\r\nBo;01.03.2024;20\r\n;;\r\n",
                "name\tday\tprice\nAnn Lee\t2/29/2024\t1.5\n\nBo\t3/1/2024\t20",
                "name | day | price\nAnn Lee | 2024/02/29 | 1.5\nBo      | 2024/03/01 | 20\n",
                "Sales,,\n,,\n\"name \",day,price\nAnn Lee,\"Feb 29, 2024\",1.5\nBo,\"Mar 1, 2024\",20\n",
                "sep=;\nname;day;price\nAnn Lee;29-Feb-2024;1.5\nBo;1-Mar-2024;20\n"
            })
    void aFileAsPeopleSaveItReadsLikeACleanOne(String text) {
        CsvFixture csv = detect(text);
        assertThat(csv.columns()).isEqualTo("struct<name:string,day:date,price:double>");
        assertThat(csv.text()).isEqualTo("[[Ann Lee, 19782, 1.5], [Bo, 19783, 20.0]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1                    | -2                  | bigint
            1                    | 2.5e3               | double
            0.5                  | NaN                 | double
            true                 | FALSE               | boolean
            1                    | 007                 | string
            1                    | +4930123456         | string
            1                    | 1d                  | string
            1                    | 12E345              | string
            12345678901234567890 | 1                   | decimal(20,0)
            1234567890123456789  | 1.5                 | string
            1,234                | 5,678               | string
            1.234                | 5.678               | string
            1,234                | 5,6                 | double
            1,234                | 5.678               | string
            192.168.100.200      | 10.100.200.250      | string
            100,200,300          | 5                   | string
            1,23.5               | 5                   | string
            2024-02-29           | 2024-02-29T10:00:00 | timestamp
            2024-02-29           | 2023-02-29          | string
            12:30                | 13:30               | string
            03/04/2021           | 05/06/2021          | string
            03/04/2021           | 25/06/2021          | date
            13/04/2021           | 04/13/2021          | string
            3/14/2021 9:05       | 3/4/2021 10:00:01   | timestamp
            """)
    void aTypeHoldsEveryValueUnaltered(String first, String second, String type) {
        assertThat(detect("k;v\na;" + first + "\nb;\nc;" + second).columns())
                .isEqualTo("struct<k:string,v:" + type + ">");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"-1,234.5|15,000", "-1.234,5|15.000", "-1 234,5|15\u00A0000", "-1234,5|15000"})
    void aFractionShowsWhichMarkDividesThousands(String first, String second) {
        assertThat(detect("k;v\na;" + first + "\nb;" + second).text()).isEqualTo("[[a, -1234.5], [b, 15000.0]]");
    }

    @Test
    void aFirstRowThatFitsItsColumnsIsData() {
        assertThat(detect("Ann,1\nBo,2\n").columns()).isEqualTo("struct<_c0:string,_c1:bigint>");
        assertThat(detect("007,1\n12,2\n").text()).isEqualTo("[[007, 1], [12, 2]]");
        assertThat(detect("name,city\nAnn,Oslo\n").columns()).isEqualTo("struct<name:string,city:string>");
        assertThat(detect("country,2020,2021\nNorway,1,2\n").columns())
                .isEqualTo("struct<country:string,2020:bigint,2021:bigint>");
    }

    @Test
    void theNameOfAnOnlyColumnIsNoTitle() {
        assertThat(detect("tags\na;b\nc;d\n").text()).isEqualTo("[[a;b], [c;d]]");
        assertThatThrownBy(() -> detect("price\n1,5\n2,5\n")).hasMessageContaining("line 2");
    }

    @ParameterizedTest
    @CsvSource({"1,1.5", "1,007", "0.5,12345678901234567", "2024-02-29,2024-02-29 10:00:00"})
    void aRowAfterTheSampleThatDoesNotFitIsAnError(String usual, String late) {
        String text = "v\n" + (usual + "\n").repeat(Sampling.ROWS) + late;
        CsvFixture csv = detect(text);
        assertThatThrownBy(csv::text).hasMessageContainingAll("line 100002", late, "inferSchema");
        CsvFixture scanned = CsvFixture.of(csv.file(), List.of(), "header", "true", "inferSchema", "true");
        assertThat(scanned.rows(1 << 20, 4096)).hasSize(Sampling.ROWS + 1);
    }

    @Test
    void optionsKeepSparksNamesAndTypes() {
        String text = "a,A,,d\n1,3000000000,1.5,29/02/2024\n";
        assertThat(open(text).columns()).isEqualTo("struct<_c0:string,_c1:string,_c2:string,_c3:string>");
        assertThat(open(text, "header", "true", "inferSchema", "true").columns())
                .isEqualTo("struct<a0:int,A1:bigint,_c2:double,d:date>");
        assertThat(open(text, "header", "true", "inferSchema", "true", "dateFormat", "dd/MM/yyyy")
                        .columns())
                .endsWith("d:date>");
    }

    @Test
    void anEmptyFileHasNoColumns() {
        assertThatThrownBy(() -> detect("\n")).hasMessageContainingAll("UNABLE_TO_INFER_SCHEMA", "t.csv is empty");
    }

    private CsvFixture detect(String text) {
        return CsvFixture.detecting(CsvFixture.write(folder, text));
    }

    private CsvFixture open(String text, String... options) {
        return CsvFixture.of(CsvFixture.write(folder, text), List.of(), options);
    }
}
