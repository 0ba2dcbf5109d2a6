package dev.mullion.connector.hive;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A test that runs statements in a session. */
abstract class SqlTest {
    @TempDir
    Path folder;

    Session session;

    @AfterEach
    void closeSession() {
        session.close();
    }

    void run(String... statements) {
        for (String statement : statements) {
            rows(statement);
        }
    }

    /** Each row as its values with bars between them. */
    List<String> rows(String statement) {
        return session.sql(statement).collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(index -> String.valueOf(row.get(index)))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    void refused(String statement, String... words) {
        assertThatThrownBy(() -> rows(statement))
                .isInstanceOf(MullionException.class)
                .hasMessageContainingAll(words);
    }
}
