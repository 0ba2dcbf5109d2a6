package dev.mullion.dataframe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mullion.DataFrame;
import dev.mullion.DataStreamWriter;
import dev.mullion.streaming.StreamingQuery;
import dev.mullion.streaming.Trigger;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A folder that orders are delivered to, and ways to run a stream of them. */
@Timeout(60)
abstract class Streams extends Frames {
    static final String SCHEMA = "user STRING, at TIMESTAMP, amount INT";

    @TempDir
    Path folder;

    private int deliveries;

    @BeforeEach
    void makeInput() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        session.conf().set("spark.sql.warehouse.dir", path("warehouse"));
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    /** Puts a file in place at once, as one that is later than the others and was finished long ago. */
    void write(String name, String... lines) {
        try {
            Path hidden = Files.write(folder.resolve(".delivery"), List.of(lines));
            Files.setLastModifiedTime(hidden, FileTime.from(++deliveries, TimeUnit.SECONDS));
            Files.createDirectories(folder.resolve(name).getParent());
            Files.move(hidden, folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One file of orders such as {@code ann 10:01 5}. */
    void deliver(String... orders) {
        write(
                "in/" + deliveries + ".json",
                Stream.of(orders)
                        .map(order -> "{\"user\": \"%s\", \"at\": \"2024-03-01T%s:00Z\", \"amount\": %s}"
                                .formatted((Object[]) order.split(" ", -1)))
                        .toArray(String[]::new));
    }

    DataFrame orders() {
        return session.readStream().schema(SCHEMA).json(path("in"));
    }

    DataFrame ordersFileByFile() {
        return session.readStream()
                .schema(SCHEMA)
                .option("maxFilesPerTrigger", 1)
                .json(path("in"));
    }

    static DataStreamWriter toMemory(DataFrame stream, String mode) {
        return stream.writeStream().format("memory").queryName("result").outputMode(mode);
    }

    String result() {
        return sorted(session.table("result"));
    }

    static StreamingQuery drain(DataStreamWriter writer) {
        StreamingQuery query = writer.trigger(Trigger.AvailableNow()).start();
        query.awaitTermination();
        return query;
    }

    /** The sorted rows of each trigger, until the input that is there has been taken. */
    static List<String> triggers(DataFrame stream, String mode) {
        List<String> all = new ArrayList<>();
        drain(stream.writeStream().outputMode(mode).foreachBatch((rows, id) -> all.add(sorted(rows))));
        return all;
    }

    static DataFrame asText(DataFrame frame) {
        String[] names = IntStream.range(0, frame.columns().length)
                .mapToObj(i -> "c" + i)
                .toArray(String[]::new);
        return frame.toDF(names)
                .selectExpr(Stream.of(names).map(name -> "string(" + name + ")").toArray(String[]::new));
    }

    static JsonNode recorded(String name) {
        try (InputStream text = Streams.class.getResourceAsStream(name)) {
            return new ObjectMapper().readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(item -> texts.add(item.asText()));
        return texts;
    }
}
