package dev.mullion.dataframe;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.DataFrame;
import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** A session with two small tables, and ways to look at results. */
abstract class Frames {
    final Session session = Session.builder()
            .master("local[3]")
            .config("spark.sql.session.timeZone", "UTC")
            .create();

    final DataFrame visits = session.createDataFrame(
            List.of(Row.of(1, "home", 3.0), Row.of(1, "cart", 5.0), Row.of(2, "home", null), Row.of(3, null, 10.0)),
            "id INT, page STRING, seconds DOUBLE");

    final DataFrame users = session.createDataFrame(
            List.of(Row.of(1, "pro"), Row.of(2, "free"), Row.of(4, "free")), "id INT, plan STRING");

    @AfterEach
    void close() {
        session.close();
    }

    /** The rows in their order, such as {@code [1,a] [2,b]}. */
    static String rows(DataFrame frame) {
        return frame.collect().stream().map(Row::toString).collect(Collectors.joining(" "));
    }

    static String sorted(DataFrame frame) {
        return frame.collect().stream().map(Row::toString).sorted().collect(Collectors.joining(" "));
    }

    static String condition(Runnable mistake) {
        return catchThrowableOfType(MullionException.class, mistake::run)
                .condition()
                .name();
    }

    static String printed(Runnable action) {
        PrintStream original = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        try {
            action.run();
        } finally {
            System.setOut(original);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }
}
