package dev.mullion.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreparedStatementTest extends DriverTest {
    @Test
    void aValueIsNeverReadAsSql() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ?, '?' /* ? */, ? + 1 -- ?");
        assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(2);
        query.setString(1, "'; DROP TABLE t; -- \\ ?");
        assertFails("07001", query::executeQuery);
        assertFails("07009", () -> query.setInt(3, 0));
        query.setLong(2, 41);
        assertThat(lines(query.executeQuery())).containsExactly("'; DROP TABLE t; -- \\ ?|?|42");
        query.setNull(2, Types.INTEGER);
        assertThat(lines(query.executeQuery())).containsExactly("'; DROP TABLE t; -- \\ ?|?|null");
        query.clearParameters();
        assertFails("07001", query::executeQuery);
        assertFails("HY010", () -> query.executeQuery("SELECT 1"));
    }

    @Test
    void settersConvertAndCopy() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ?, typeof(?), ?, ?, ?");
        byte[] reused = {1};
        query.setObject(1, "1.005", Types.DECIMAL, 2);
        query.setObject(2, "7", JDBCType.SMALLINT);
        query.setBytes(3, reused);
        query.setCharacterStream(4, new StringReader("abcdef"), 3);
        query.setBinaryStream(5, new ByteArrayInputStream(new byte[] {10, 11}));
        reused[0] = 2;
        assertThat(lines(query.executeQuery())).containsExactly("1.01|smallint|01|abc|0a0b");
        assertFails("22018", () -> query.setObject(1, "x", Types.INTEGER));
        assertFails("0A000", () -> query.setObject(1, Time.valueOf("10:00:00")));
    }

    @Test
    void aReaderIsReadOnlyUpToTheStatedLength() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT ?, ?");
        StringReader text = new StringReader("abcdef");
        query.setCharacterStream(1, text, 2);
        query.setCharacterStream(2, text);
        assertThat(lines(query.executeQuery())).containsExactly("ab|cdef");
    }

    @Test
    void describesAQueryWithoutRunningIt() throws SQLException {
        ResultSetMetaData columns = connection
                .prepareStatement("SELECT id, CAST(1 / id AS DECIMAL(9, 2)) AS share FROM range(3) WHERE id < ?")
                .getMetaData();
        assertThat(List.of(
                        columns.getColumnLabel(2),
                        columns.getColumnTypeName(2),
                        columns.getPrecision(2),
                        columns.getScale(2)))
                .isEqualTo(List.of("share", "DECIMAL", 9, 2));
        assertThat(columns.isNullable(1)).isEqualTo(ResultSetMetaData.columnNoNulls);
        assertThat(connection.prepareStatement("CREATE TABLE t (n INT)").getMetaData())
                .isNull();
        assertThat(lines("SHOW TABLES")).isEmpty();
    }

    @Test
    void aBatchOfRowsIsOneInsert() throws SQLException {
        statement.execute("CREATE TABLE t (id INT, price DECIMAL(10, 2), note STRING)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t (id, price, note) VALUES (?, ?, ?)");
        for (int id = 0; id < 500; id++) {
            insert.setInt(1, id);
            insert.setBigDecimal(2, BigDecimal.valueOf(id, id % 3));
            insert.setString(3, id % 2 == 0 ? null : "odd");
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(500).containsOnly(1);
        assertThat(lines("SELECT count(*), count(note), sum(price), count(DISTINCT input_file_name()) FROM t"))
                .containsExactly("500|250|46172.17|1");
    }

    @Test
    void rowsOfABatchKeepTheirOwnTypesAndTargets() throws SQLException {
        statement.execute("CREATE TABLE a (n BIGINT)");
        statement.execute("CREATE TABLE b (n BIGINT)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO IDENTIFIER(?) VALUES (?)");
        for (List<?> row : List.<List<?>>of(List.of("a", Long.MAX_VALUE - 1), List.of("a", 2.0), List.of("b", 3.0))) {
            insert.setObject(1, row.get(0));
            insert.setObject(2, row.get(1));
            insert.addBatch();
        }
        assertThat(insert.executeLargeBatch()).containsExactly(1, 1, 1);
        assertThat(lines("SELECT * FROM a ORDER BY n")).containsExactly("2", "9223372036854775806");
        assertThat(lines("SELECT * FROM b")).containsExactly("3");
    }
}
