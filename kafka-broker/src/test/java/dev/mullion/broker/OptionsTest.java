package dev.mullion.broker;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is refused before any broker is asked. */
class OptionsTest {
    private static final String WHERE = "'topic' = 't', 'properties.bootstrap.servers' = 'never-asked', ";

    private final Session session = Session.builder().create();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            n INT                              | 'format' = 'avro'                                       | must be json or csv or raw
            n INT                              | 'format' = 'json', 'scan.startup.mod' = 'x'             | Closest names: scan.startup.mode
            n INT                              | 'format' = 'json', 'csv.field-delimiter' = ';'          | no option 'csv.field-delimiter'
            n INT                              | 'value.format' = 'csv', 'value.csv.quote-character' = 'ab' | 'value.csv.quote-character' must be
            n INT                              | 'format' = 'json', 'scan.startup.mode' = 'timestamp'    | needs the option 'scan.startup.timestamp-millis'
            n INT                              | 'format' = 'json', 'scan.bounded.timestamp-millis' = '1' | unless the mode is timestamp
            n INT                              | 'format' = 'json', 'key.format' = 'json'                | needs the option 'key.fields'
            n INT                              | 'format' = 'json', 'key.format' = 'raw', 'key.fields' = 'm' | distinct physical columns
            n INT                              | 'format' = 'json', 'topic-pattern' = 'x'                | left out beside 'topic'
            n INT                              | 'format' = 'json', 'properties.transactional.id' = 'x'  | transactional.id cannot be set
            n INT                              | 'properties.sasl.jaas.config' = 'M required password="hunter2";', 'x' = '' | no option 'x'
            n INT, m INT                       | 'format' = 'raw'                                        | The raw format holds one
            n INT PRIMARY KEY NOT ENFORCED     | 'format' = 'json'                                       | upsert-kafka needs a PRIMARY KEY
            n INT, o BIGINT METADATA           | 'format' = 'json'                                       | no metadata 'o'
            n INT, headers INT METADATA        | 'format' = 'json'                                       | DATATYPE_MISMATCH
            n INT                              | 'properties.ssl.key.password' = 'hunter2', 'format' = 'x' | 'format' must be
            """)
    void aBadDeclarationIsRefusedAtOnce(String columns, String options, String reason) {
        assertThatThrownBy(() -> declare(columns, options))
                .hasMessageContaining(reason)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            n BIGINT, `offset` BIGINT METADATA | INSERT INTO t VALUES (1, 2)                        | METADATA VIRTUAL
            n BIGINT                           | INSERT INTO t SELECT count(*) FROM t               | only takes new rows
            """)
    void aBadStatementIsRefusedBeforeItRuns(String columns, String statement, String reason) {
        declare(columns, "'format' = 'json'");
        assertThatThrownBy(() -> session.execute(statement)).hasMessageContaining(reason);
    }

    @Test
    void aTableWithoutATopicCanBeDeclaredButNotUsed() {
        session.execute("CREATE TABLE t (n INT) WITH (type = 'kafka')");
        assertThatThrownBy(() -> session.execute("SELECT * FROM t")).hasMessageContaining("needs the option");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '@', textBlock = """
            subscribePattern | t.*        | exactly one of
            startingOffsets  | latest     | nothing to read
            startingOffsets  | {"t":[0]}  | must be like
            startOffsets     | earliest   | no option startoffsets
            """)
    void sparksOptionsAreChecked(String option, String value, String reason) {
        assertThatThrownBy(() -> session.read()
                        .format("kafka")
                        .option("kafka.bootstrap.servers", "never-asked")
                        .option("subscribe", "t")
                        .option(option, value)
                        .load())
                .hasMessageContaining(reason);
    }

    private void declare(String columns, String options) {
        session.execute("CREATE TABLE t (" + columns + ") WITH ('connector' = 'kafka', " + WHERE + options + ")");
    }
}
