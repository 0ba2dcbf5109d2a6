package dev.mullion.connector.hadoop;

import dev.mullion.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A process that overwrites a table with ever higher numbers, and prints each one that it has written. */
final class EndlessWriter {
    static final int ROWS = 1000;

    private EndlessWriter() {}

    static Process start(String table, Map<String, String> settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                EndlessWriter.class.getName(),
                table));
        settings.forEach((key, value) -> command.addAll(List.of(key, value)));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    public static void main(String[] arguments) {
        Session.Builder builder = Session.builder();
        for (int at = 1; at < arguments.length; at += 2) {
            builder.config(arguments[at], arguments[at + 1]);
        }
        Session session = builder.create();
        for (int number = 1; !System.out.checkError(); number++) {
            session.sql("SELECT " + number + " AS n, id % 4 AS p FROM range(" + ROWS + ")")
                    .write()
                    .mode("overwrite")
                    .partitionBy("p")
                    .parquet(arguments[0]);
            System.out.println(number);
        }
    }
}
