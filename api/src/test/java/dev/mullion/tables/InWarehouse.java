package dev.mullion.tables;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.DataFrame;
import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A session whose warehouse lies in a temporary folder, and ways to look at results. */
abstract class InWarehouse {
    Path folder;
    Path warehouse;
    Session session;

    @BeforeEach
    void open(@TempDir Path temporary) {
        folder = temporary;
        warehouse = folder.resolve("warehouse");
        session = newProgram();
    }

    @AfterEach
    void close() {
        session.close();
    }

    /** A session that shares nothing but the warehouse. */
    Session newProgram() {
        return Session.builder()
                .master("local[2]")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .create();
    }

    void restart() {
        session.close();
        session = newProgram();
    }

    /** In each statement {@code $dir} is the temporary folder. */
    void run(String... statements) {
        for (String sql : statements) {
            session.execute(sql.replace("$dir", folder.toString()));
        }
    }

    /** The rows, sorted, such as {@code [1,a] [2,b]}. */
    String rows(String sql) {
        return rows(session.sql(sql.replace("$dir", folder.toString())));
    }

    static String rows(DataFrame frame) {
        return frame.collect().stream().map(Row::toString).sorted().collect(Collectors.joining(" "));
    }

    String condition(String sql) {
        return condition(() -> rows(sql));
    }

    static String condition(Runnable mistake) {
        return catchThrowableOfType(MullionException.class, mistake::run)
                .condition()
                .name();
    }

    static List<String> namesIn(Path parent) throws IOException {
        try (Stream<Path> children = Files.list(parent)) {
            return children.map(child -> child.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }
}
