package dev.mullion.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class ValuesTest extends DriverTest {
    private static final Instant NOON = Instant.parse("2024-07-01T12:00:00.123456Z");
    private static final Calendar TOKYO = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));

    private record Case(String sql, int type, Object object, String text) {}

    private static final List<Case> CASES = List.of(
            new Case("true", Types.BOOLEAN, true, "true"),
            new Case("-1Y", Types.TINYINT, -1, "-1"),
            new Case("2S", Types.SMALLINT, 2, "2"),
            new Case("3", Types.INTEGER, 3, "3"),
            new Case("4L", Types.BIGINT, 4L, "4"),
            new Case("0.1F", Types.REAL, 0.1f, "0.1"),
            new Case("1e10", Types.DOUBLE, 1e10, "1.0E10"),
            new Case("1.50", Types.DECIMAL, new BigDecimal("1.50"), "1.50"),
            new Case(
                    "12345678901234567890.123",
                    Types.DECIMAL,
                    new BigDecimal("12345678901234567890.123"),
                    "12345678901234567890.123"),
            new Case("'窗口'", Types.VARCHAR, "窗口", "窗口"),
            new Case("X'00FF'", Types.VARBINARY, new byte[] {0, -1}, "00ff"),
            new Case("DATE '1500-03-01'", Types.DATE, Date.valueOf("1500-03-01"), "1500-03-01"),
            new Case(
                    "TIMESTAMP '2024-07-01 14:00:00.123456'",
                    Types.TIMESTAMP,
                    Timestamp.from(NOON),
                    "2024-07-01 14:00:00.123456"),
            new Case(
                    "TIMESTAMP_NTZ '1969-12-31 23:59:59.5'",
                    Types.TIMESTAMP,
                    Timestamp.valueOf("1969-12-31 23:59:59.5"),
                    "1969-12-31 23:59:59.5"),
            new Case("INTERVAL 14 MONTHS", Types.OTHER, Period.of(1, 2, 0), "INTERVAL '14' MONTH"),
            new Case("INTERVAL 90 MINUTES", Types.OTHER, Duration.ofMinutes(90), "INTERVAL '90' MINUTE"),
            new Case("map('a', 1Y)", Types.JAVA_OBJECT, Map.of("a", 1), "{a -> 1}"));

    @Test
    void eachTypeHasItsObjectItsTextAndItsNull() throws SQLException {
        for (Case each : CASES) {
            ResultSet rows = firstRow("SELECT if(id = 0, " + each.sql() + ", NULL) FROM range(2)");
            assertThat(rows.getMetaData().getColumnType(1)).as(each.sql()).isEqualTo(each.type());
            assertThat(rows.getObject(1)).isEqualTo(each.object());
            assertThat(rows.getMetaData().getColumnClassName(1))
                    .isEqualTo((each.object() instanceof Map<?, ?>
                                    ? Map.class
                                    : each.object().getClass())
                            .getName());
            assertThat(rows.getString(1)).isEqualTo(each.text());
            assertThat(rows.wasNull()).isFalse();
            rows.next();
            assertThat(rows.getObject(1)).isNull();
            assertThat(rows.getString(1)).isNull();
            assertThat(rows.getObject(1, Integer.class)).isNull();
            assertThat(rows.getLong(1)).isZero();
            assertThat(rows.wasNull()).isTrue();
        }
    }

    @Test
    void eachObjectComesBackFromAParameter() throws SQLException {
        PreparedStatement echo = connection.prepareStatement("SELECT ?");
        for (Case each : CASES) {
            echo.setObject(1, each.object());
            ResultSet rows = echo.executeQuery();
            rows.next();
            assertThat(rows.getObject(1)).isEqualTo(each.object());
        }
    }

    @Test
    void gettersConvertAsAnAnsiCastDoes() throws SQLException {
        statement.execute("SET spark.sql.ansi.enabled = false");
        ResultSet rows = firstRow(
                "SELECT 3000000000 AS big, 2.75 AS part, ' 42 ' AS digits, 'x' AS word, 0.1F AS tenth, true AS yes, current_date AS day");
        assertThat(rows.getDouble("big")).isEqualTo(3e9);
        assertThat(rows.getInt("part")).isEqualTo(2);
        assertThat(rows.getShort("digits")).isEqualTo((short) 42);
        assertThat(rows.getBigDecimal("digits")).isEqualTo("42");
        assertThat(rows.getBigDecimal("tenth")).isEqualTo("0.1");
        assertThat(rows.getByte("yes")).isOne();
        assertThat(rows.getBoolean("big")).isTrue();
        assertThat(rows.getObject("big", BigInteger.class)).isEqualTo(3_000_000_000L);
        assertFails("22003", () -> rows.getInt("big"));
        assertFails("22018", () -> rows.getInt("word"));
        assertFails("22018", () -> rows.getBigDecimal("word"));
        assertFails("42K09", () -> rows.getInt("day"));
        assertFails("2200G", () -> rows.getArray("word"));
        assertFails("42703", () -> rows.getInt("absent"));
        assertFails("07009", () -> rows.getInt(0));
    }

    @Test
    void aBadValueFailsOnlyItsOwnRow() throws SQLException {
        ResultSet rows = firstRow("VALUES ('1'), ('x'), ('3')");
        assertThat(rows.getInt(1)).isOne();
        rows.next();
        assertFails("22018", () -> rows.getInt(1));
        rows.next();
        assertThat(rows.getInt(1)).isEqualTo(3);
    }

    @Test
    void aTimestampIsAnInstantAndTheOtherTypesAreWallClocks() throws SQLException {
        ResultSet rows = firstRow(
                "SELECT TIMESTAMP '2024-07-01 14:00:00.123456', TIMESTAMP_NTZ '2024-07-01 21:00:00.123456', DATE '2024-07-01'");
        assertThat(rows.getTimestamp(1, TOKYO).toInstant()).isEqualTo(NOON);
        assertThat(rows.getObject(1, Instant.class)).isEqualTo(NOON);
        assertThat(rows.getObject(1, OffsetDateTime.class)).hasToString("2024-07-01T14:00:00.123456+02:00");
        assertThat(rows.getObject(1, LocalDateTime.class)).hasToString("2024-07-01T14:00:00.123456");
        assertThat(rows.getDate(1)).hasToString("2024-07-01");
        assertThat(rows.getTime(1)).hasToString("14:00:00");
        assertThat(rows.getTimestamp(2, TOKYO).toInstant()).isEqualTo(NOON);
        assertThat(rows.getObject(2, LocalDateTime.class)).hasToString("2024-07-01T21:00:00.123456");
        assertThat(rows.getTimestamp(3, TOKYO).toInstant()).isEqualTo("2024-06-30T15:00:00Z");
        assertThat(rows.getObject(3, LocalDate.class)).isEqualTo("2024-07-01");

        PreparedStatement echo = connection.prepareStatement("SELECT ?, ?, typeof(?)");
        echo.setDate(1, rows.getDate(3, TOKYO), TOKYO);
        echo.setTimestamp(2, Timestamp.from(NOON), TOKYO);
        echo.setObject(3, LocalDateTime.of(2024, 3, 31, 2, 30), Types.TIMESTAMP);
        assertThat(lines(echo.executeQuery())).containsExactly("2024-07-01|2024-07-01 14:00:00.123456|timestamp_ntz");
    }

    @Test
    void nestedValuesHoldJdbcObjects() throws SQLException {
        ResultSet rows = firstRow(
                "SELECT array(DATE '2024-02-29', NULL), named_struct('n', 1, 'all', array(2L)), parse_json('{\"a\":1}')");
        Array days = rows.getArray(1);
        assertThat(days.getBaseType()).isEqualTo(Types.DATE);
        assertThat((Date[]) days.getArray()).containsExactly(Date.valueOf("2024-02-29"), null);
        assertThat(lines(days.getResultSet())).containsExactly("1|2024-02-29", "2|null");
        assertThat(lines(days.getResultSet(2, 5))).containsExactly("2|null");
        assertThat((Object) rows.getObject(1, List.class)).isEqualTo(Arrays.asList(LocalDate.of(2024, 2, 29), null));
        Struct struct = (Struct) rows.getObject(2);
        assertThat(struct).hasToString("{1, [2]}");
        assertThat((Long[]) ((Array) struct.getAttributes()[1]).getArray()).containsExactly(2L);
        assertThat(rows.getObject(2, Row.class)).isEqualTo(Row.of(1, List.of(2L)));
        assertThat(rows.getString(3))
                .isEqualTo("{\"a\":1}")
                .isEqualTo(rows.getObject(3).toString());

        PreparedStatement echo = connection.prepareStatement("SELECT ?, (?).all, typeof(?), (?).b");
        echo.setArray(1, days);
        echo.setObject(2, struct);
        echo.setArray(3, connection.createArrayOf("BIGINT", new Object[0]));
        echo.setObject(4, connection.createStruct("STRUCT<a: INT, b: DATE>", new Object[] {1, "2024-01-02"}));
        assertThat(lines(echo.executeQuery())).containsExactly("[2024-02-29, null]|[2]|array<bigint>|2024-01-02");
    }
}
