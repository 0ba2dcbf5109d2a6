package dev.mullion.connector.kafka.spark;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.Subscription;
import dev.mullion.connector.kafka.read.Boundary;
import dev.mullion.connector.kafka.read.Reading;
import dev.mullion.engine.source.TriggerOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Spark's options of the format kafka, which are taken one by one. */
final class SparkOptions {
    private static final String PROPERTIES = "kafka.";
    private static final String FAIL_ON_LOSS = "failOnDataLoss";

    /** They tune Spark's tasks and consumers, and change no result. */
    private static final List<String> WITHOUT_EFFECT = List.of(
            "minPartitions",
            "maxRecordsPerPartition",
            "groupIdPrefix",
            "kafkaConsumer.pollTimeoutMs",
            "fetchOffset.numRetries",
            "fetchOffset.retryIntervalMs");

    private final TriggerOptions options;

    SparkOptions(TriggerOptions options) {
        this.options = options;
    }

    ClientSettings client() {
        Map<String, String> properties = new HashMap<>();
        for (String key : List.copyOf(options.others().keySet())) {
            if (key.startsWith(PROPERTIES)) {
                properties.put(
                        key.substring(PROPERTIES.length()), options.text(key).orElseThrow());
            }
        }
        if (!properties.containsKey(ClientSettings.SERVERS)) {
            throw options.missing(PROPERTIES + ClientSettings.SERVERS);
        }
        return new ClientSettings(properties);
    }

    Reading reading(boolean isStream) {
        WITHOUT_EFFECT.forEach(options::text);
        ClientSettings client = client();
        if (client.get(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG) != null) {
            throw Condition.INVALID_OPTIONS
                    .error("The option kafka.auto.offset.reset is not supported.")
                    .hint("Set startingOffsets.");
        }
        String strategy = options.text("startingOffsetsByTimestampStrategy").orElse("error");
        Boundary ifNoneSince = switch (strategy.toLowerCase(Locale.ROOT)) {
            case "latest" -> Boundary.LATEST;
            case "error" ->
                Boundary.refusing(
                        "Unless startingOffsetsByTimestampStrategy is latest, the starting time must have a message at or after it, but has none in");
            default -> throw invalid("startingOffsetsByTimestampStrategy", "error or latest", strategy);
        };
        Boundary start = boundary("starting", ifNoneSince, isStream ? null : "latest")
                .orElse(isStream ? Boundary.LATEST : Boundary.EARLIEST);
        Optional<Boundary> stop = boundary("ending", Boundary.LATEST, "earliest");
        if (isStream && stop.isPresent()) {
            throw Condition.INVALID_OPTIONS
                    .error("A stream takes no ending offsets or times.")
                    .hint("Use read, or Trigger.AvailableNow.");
        }
        return new Reading(
                client,
                subscription(),
                start,
                isStream ? null : stop.orElse(Boundary.LATEST),
                0,
                new Reading.OnLoss(options.flag(FAIL_ON_LOSS, true), FAIL_ON_LOSS));
    }

    private Subscription subscription() {
        List<Subscription> given = new ArrayList<>();
        options.text("subscribe").ifPresent(text -> {
            List<String> names = Arrays.stream(text.split(","))
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .toList();
            if (names.isEmpty() || !names.stream().allMatch(Subscription::isTopicName)) {
                throw invalid("subscribe", "names of topics with commas between them", text);
            }
            given.add(new Subscription.Topics(names));
        });
        options.text("subscribePattern").ifPresent(text -> {
            try {
                given.add(new Subscription.Matching(Pattern.compile(text.strip())));
            } catch (PatternSyntaxException e) {
                throw invalid("subscribePattern", "a regular expression", text).causedBy(e);
            }
        });
        options.text("assign")
                .ifPresent(text -> given.add(new Subscription.Assigned(PartitionJson.partitions("assign", text))));
        if (given.size() != 1) {
            throw Condition.INVALID_OPTIONS.error(
                    "The format kafka needs exactly one of the options subscribe, subscribePattern and assign.");
        }
        return given.getFirst();
    }

    /** As in Spark, one time for all comes before a time for each partition, and that before offsets. */
    private Optional<Boundary> boundary(String side, Boundary ifNoneSince, @Nullable String refusedEnd) {
        Optional<Boundary> atTime = options.number(side + "Timestamp", 0, Long.MAX_VALUE)
                .map(millis -> Boundary.atTime(millis, ifNoneSince));
        String byTime = side + "OffsetsByTimestamp";
        Optional<Boundary> atTimes =
                options.text(byTime).map(text -> Boundary.atTimes(PartitionJson.numbers(byTime, text, 0), ifNoneSince));
        Optional<Boundary> atOffsets =
                options.text(side + "Offsets").map(text -> offsets(side + "Offsets", text.strip(), refusedEnd));
        return atTime.or(() -> atTimes).or(() -> atOffsets);
    }

    private static Boundary offsets(String option, String text, @Nullable String refusedEnd) {
        Map<String, Long> ends = Map.of("earliest", Boundary.EARLIEST_OFFSET, "latest", Boundary.LATEST_OFFSET);
        Long end = ends.get(text.toLowerCase(Locale.ROOT));
        Map<TopicPartition, Long> given =
                end == null ? PartitionJson.numbers(option, text, Boundary.EARLIEST_OFFSET) : Map.of();
        if (refusedEnd != null && (text.equalsIgnoreCase(refusedEnd) || given.containsValue(ends.get(refusedEnd)))) {
            throw Condition.INVALID_OPTIONS.error(
                    "The option %s cannot be %s here, which would leave nothing to read.", option, refusedEnd);
        }
        if (end == null) {
            return Boundary.at(given, Boundary.refusing("The option " + option + " has no offset for"));
        }
        return end == Boundary.EARLIEST_OFFSET ? Boundary.EARLIEST : Boundary.LATEST;
    }

    static MullionException invalid(String option, String expected, String value) {
        return Condition.INVALID_OPTIONS.error("The option %s must be %s, not '%s'.", option, expected, value);
    }
}
