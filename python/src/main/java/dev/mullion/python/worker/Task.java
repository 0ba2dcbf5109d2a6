package dev.mullion.python.worker;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.function.kernel.Ranges;
import dev.mullion.time.Zone;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A function, bound to the types of one call. Tasks that do the same are equal.
 *
 * @param id makes a worker unpickle the function anew for each query, as Spark does
 * @param spec JSON that task.py reads
 * @param batchRows the most rows that a function of batches gets at once
 */
public record Task(
        UUID id,
        String name,
        Launch launch,
        Pickle code,
        String spec,
        int batchRows,
        StructType input,
        StructType output)
        implements Serializable {
    /**
     * How the columns of the input are passed.
     *
     * @param keywords the names of the last arguments
     * @param keys how many of the first columns tell groups apart
     * @param properties what else the kind needs to know
     */
    public record Style(
            Kind kind, boolean usesPandas, List<String> keywords, int keys, Map<String, String> properties) {}

    public static Task of(
            String name,
            Launch launch,
            Pickle code,
            Style style,
            StructType input,
            StructType output,
            Settings settings) {
        int batchRows = batchRows(settings);
        StringWriter spec = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(spec)) {
            json.writeStartObject();
            json.writeStringField("kind", style.kind.name());
            json.writeBooleanField("usesPandas", style.usesPandas);
            json.writeNumberField("keys", style.keys);
            json.writeFieldName("keywords");
            json.writeArray(style.keywords.toArray(String[]::new), 0, style.keywords.size());
            json.writeObjectFieldStart("properties");
            for (Map.Entry<String, String> property : style.properties.entrySet()) {
                json.writeStringField(property.getKey(), property.getValue());
            }
            json.writeEndObject();
            json.writeStringField("zone", zone(settings));
            json.writeNumberField("batchRows", batchRows);
            json.writeBooleanField("safeCasts", isOn(settings, "spark.sql.execution.pandas.convertToArrowArraySafely"));
            json.writeBooleanField(
                    "columnsByName",
                    isOn(settings, "spark.sql.legacy.execution.pandas.groupedMap.assignColumnsByName"));
            json.writeBooleanField("binaryAsBytes", isOn(settings, "spark.sql.execution.pyspark.binaryAsBytes"));
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return new Task(UUID.randomUUID(), name, launch, code, spec.toString(), batchRows, input, output);
    }

    private static boolean isOn(Settings settings, String key) {
        return !settings.choice(key, "true", "false");
    }

    /** As in Spark, 0 or less means no limit. */
    private static int batchRows(Settings settings) {
        String key = "spark.sql.execution.arrow.maxRecordsPerBatch";
        return settings.values().getOrDefault(key, "").strip().matches("0|-\\d+")
                ? Integer.MAX_VALUE
                : settings.number(key, 10_000, Integer.MAX_VALUE);
    }

    /** pandas knows regions and offsets, but not such names as PST or GMT+8. */
    private static String zone(Settings settings) {
        ZoneId zone = Zone.of(settings.timeZone()).zoneId().normalized();
        return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }

    /** The results for the rows, of which there may be none. */
    public Batch call(Batch rows, int partition) {
        return call(rows, Conversation.NO_RANGES, partition);
    }

    /** The results for ranges of the rows. */
    public Batch call(Batch rows, Ranges ranges, int partition) {
        try (Conversation conversation = new Conversation(WorkerPool.SHARED, this)) {
            return conversation.call(rows, ranges, partition);
        }
    }

    /** Calls the function with an iterator, which the conversation feeds. */
    public Conversation start(int partition) {
        Conversation conversation = new Conversation(WorkerPool.SHARED, this);
        try {
            conversation.start(partition);
            return conversation;
        } catch (RuntimeException e) {
            conversation.close();
            throw e;
        }
    }

    public Batch noResults() {
        return Values.noRows(output.types());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Task task && meaning().equals(task.meaning());
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, code);
    }

    private List<Object> meaning() {
        return List.of(name, launch.owner(), code, spec, input, output);
    }

    @Override
    public String toString() {
        return name;
    }
}
