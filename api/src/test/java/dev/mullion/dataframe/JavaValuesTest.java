package dev.mullion.dataframe;

import static dev.mullion.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.Row;
import dev.mullion.stream.tuple.Tuple2;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JavaValuesTest extends Frames {
    enum Tier {
        FREE,
        PRO
    }

    record Address(String city, int zip) {}

    record Account(long id, Tier tier, Address home, List<LocalDate> days, Map<String, BigDecimal> credit) {}

    public static final class Bean {
        private String pageName;
        private Integer id;

        public String getPageName() {
            return pageName;
        }

        public void setPageName(String name) {
            pageName = name;
        }

        public Integer getId() {
            return id;
        }

        public void setId(Integer number) {
            id = number;
        }
    }

    @Test
    void everyTypeComesBackAsItWent() {
        Row row = Row.of(
                true,
                (byte) 1,
                (short) 2,
                3,
                4L,
                0.1f,
                0.2,
                new BigDecimal("1.500000000000000000"),
                "é",
                new byte[] {1},
                LocalDate.of(1500, 3, 1),
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                LocalDateTime.of(2024, 3, 10, 2, 30),
                Period.of(1, 2, 0),
                Duration.ofNanos(-1000),
                List.of(1, 2),
                Map.of("k", List.of("v")),
                Row.of("inner"));
        DataFrame frame = session.createDataFrame(List.of(row));
        assertThat(frame.first()).isEqualTo(row);
        assertThat(frame.dtypes())
                .map(Map.Entry::getValue)
                .containsExactly(
                        "boolean",
                        "tinyint",
                        "smallint",
                        "int",
                        "bigint",
                        "float",
                        "double",
                        "decimal(38,18)",
                        "string",
                        "binary",
                        "date",
                        "timestamp",
                        "timestamp_ntz",
                        "interval year to month",
                        "interval day to second",
                        "array<int>",
                        "map<string,array<string>>",
                        "struct<_1:string>");
        assertThat(session.range(1)
                        .select(row.toList().stream().map(value -> lit(value)).toList())
                        .first())
                .isEqualTo(row);
    }

    @Test
    void readsARow() {
        Row row = session.sql("SELECT 1 AS n, DATE '2024-02-29' AS day, CAST(NULL AS INT) AS none, array(1) AS a")
                .first();
        assertThat(List.of(row.getInt(0), row.fieldIndex("day"), row.size())).containsExactly(1, 1, 4);
        assertThat(row.getDate(1)).isEqualTo(java.sql.Date.valueOf("2024-02-29"));
        assertThat(row.<LocalDate>getAs("day")).isEqualTo(row.getLocalDate(1));
        assertThat(row.getList(3)).containsExactly(1);
        assertThat(row.isNullAt(2) && row.anyNull()).isTrue();
        assertThat(condition(() -> row.getInt(2))).isEqualTo("ROW_VALUE_IS_NULL");
        assertThat(condition(() -> row.fieldIndex("nope"))).isEqualTo("FIELD_NOT_FOUND");
    }

    @Test
    void takesAndGivesRecords() {
        List<Account> accounts = List.of(
                new Account(
                        1,
                        Tier.PRO,
                        new Address("Oslo", 150),
                        List.of(LocalDate.EPOCH),
                        Map.of("eur", new BigDecimal("2.000000000000000000"))),
                new Account(2, null, null, List.of(), null));
        DataFrame frame = session.createDataFrame(accounts);
        assertThat(frame)
                .hasToString(
                        "[id: bigint, tier: string, home: struct<city:string,zip:int>, days: array<date>, credit: map<string,decimal(38,18)>]");
        assertThat(frame.collect(Account.class)).isEqualTo(accounts);
        assertThat(frame.select("home.city").collect(String.class)).containsExactly("Oslo", null);
        assertThat(session.createDataFrame(List.of(), Address.class).columns()).containsExactly("city", "zip");
    }

    @Test
    void takesAndGivesBeans() {
        List<Bean> beans =
                visits.withColumnRenamed("page", "page_name").limit(1).collect(Bean.class);
        assertThat(beans.getFirst().getPageName()).isEqualTo("home");
        assertThat(session.createDataFrame(beans, Bean.class).first().<String>getAs("pageName"))
                .isEqualTo("home");
        assertThat(rows(session.createDataFrame(List.of(Tuple2.of("a", 1))))).isEqualTo("[a,1]");
    }

    @Test
    void takesMaps() {
        DataFrame frame = session.createDataFrame(List.of(Map.of("n", 1, "b", "x"), Map.of("n", 1L << 40, "a", true)));
        assertThat(frame).hasToString("[a: boolean, b: string, n: bigint]");
        assertThat(rows(frame)).isEqualTo("[null,x,1] [true,null,1099511627776]");
    }

    @Test
    void namesTheValueThatDoesNotFit() {
        assertThatThrownBy(() -> session.createDataFrame(List.of(Row.of(1), Row.of("2")), "id INT"))
                .hasMessageContaining("Row 2: in id, a String is not a value of type INT");
        assertThatThrownBy(() -> session.createDataFrame(List.of(Row.of(300)), "id TINYINT"))
                .hasMessageContaining("300 does not fit");
        assertThatThrownBy(() -> session.createDataFrame(List.of(Row.of(1, 2)), "id INT"))
                .hasMessageContaining("2 values for the 1 columns");
        assertThat(condition(() -> session.createDataFrame(List.of(1, "a")))).isEqualTo("CANNOT_MERGE_TYPE");
        assertThatThrownBy(() -> session.sql("SELECT 'x' AS city, 1.5 AS zip").collect(Address.class))
                .hasMessageContaining("Address.zip: 1.5 does not fit");
        assertThat(condition(
                        () -> session.sql("SELECT 'x' AS city, NULL AS zip").collect(Address.class)))
                .isEqualTo("NOT_NULL_ASSERT_VIOLATION");
    }
}
