package dev.mullion.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damage to the files in which a warehouse describes its databases, tables, views and functions. */
class WarehouseFuzzTest {
    private static final List<String> TOKENS = List.of(
            "",
            "\n",
            "=",
            "\\",
            "\\u12",
            "\\u0000",
            "#",
            "-1",
            "0",
            "1",
            "3",
            "2000000000",
            "view",
            "managed",
            "external",
            "true",
            "year",
            "csv",
            "ARRAY<",
            "VOID",
            "MAP<INT, INT>",
            "`",
            "(");

    /** The statements that read each file. */
    private static final Map<String, List<String>> READERS = new TreeMap<>(Map.of(
            "version", List.of("SHOW TABLES"),
            "databases/shop/database",
                    List.of("DESCRIBE DATABASE EXTENDED shop", "SHOW TABLES IN shop", "TABLE shop.sales"),
            "databases/shop/functions/rate", List.of("DESCRIBE FUNCTION shop.rate"),
            "databases/shop/tables/sales", reading("shop.sales"),
            "databases/shop/tables/a%2Fb", reading("shop.`a/b`"),
            "databases/shop/tables/totals", reading("shop.totals"),
            "databases/default/tables/outside",
                    List.of("DESCRIBE EXTENDED outside", "SHOW CREATE TABLE outside", "SHOW PARTITIONS outside")));

    @TempDir
    Path warehouse;

    /** An entry that is still well formed describes another table, of which any error of a statement may be true. */
    @Test
    void damageGivesAnAnswerOrANamedError() throws IOException, URISyntaxException {
        Campaign.copy(Path.of(getClass().getResource("/warehouse-1").toURI()), warehouse);
        Predicate<MullionException> namesFile = error -> !error.reason().contains(warehouse.resolve(".mullion") + ":");
        try (Session session = Campaign.session()
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .create()) {
            Campaign.run("warehouse", 150, namesFile, random -> {
                String name = Damage.pick(List.copyOf(READERS.keySet()), random);
                Path file = warehouse.resolve(".mullion").resolve(name);
                byte[] whole = Files.readAllBytes(file);
                try {
                    Files.write(
                            file,
                            random.nextBoolean() ? Damage.text(whole, TOKENS, random) : withOtherValue(whole, random));
                    Campaign.read(session, Damage.pick(READERS.get(name), random));
                } finally {
                    Files.write(file, whole);
                }
            });
        }
    }

    private static byte[] withOtherValue(byte[] entry, Random random) {
        String line = Damage.pick(new String(entry, UTF_8).lines().toList(), random);
        return (new String(entry, UTF_8) + "\n" + line.substring(0, line.indexOf('=') + 1)
                        + Damage.pick(TOKENS, random))
                .getBytes(UTF_8);
    }

    private static List<String> reading(String table) {
        return Stream.of("TABLE ", "DESCRIBE EXTENDED ", "SHOW CREATE TABLE ", "SHOW PARTITIONS ")
                .map(statement -> statement + table)
                .toList();
    }
}
