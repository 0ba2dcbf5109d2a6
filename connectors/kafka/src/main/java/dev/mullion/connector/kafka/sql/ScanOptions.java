package dev.mullion.connector.kafka.sql;

import dev.mullion.connector.kafka.client.ClientSettings;
import dev.mullion.connector.kafka.client.Subscription;
import dev.mullion.connector.kafka.read.Boundary;
import dev.mullion.connector.kafka.read.Reading;
import dev.mullion.planner.catalog.ConnectorOptions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Flink's options that say which messages of a table are read. */
final class ScanOptions {
    private static final String TOPIC = "topic";
    private static final String PATTERN = "topic-pattern";
    private static final String START = "scan.startup.";
    private static final String STOP = "scan.bounded.";
    private static final String MODE = "mode";
    private static final String OFFSETS = "specific-offsets";
    private static final String MILLIS = "timestamp-millis";
    private static final String DISCOVERY = "scan.topic-partition-discovery.interval";
    private static final String FAIL_ON_LOSS = "scan.fail-on-data-loss";
    private static final Pattern OFFSET = Pattern.compile("\\s*partition:(\\d{1,9})\\s*,\\s*offset:(\\d{1,18})\\s*");

    static final List<String> NAMES = List.of(
            TOPIC,
            PATTERN,
            START + MODE,
            START + OFFSETS,
            START + MILLIS,
            STOP + MODE,
            STOP + OFFSETS,
            STOP + MILLIS,
            DISCOVERY,
            FAIL_ON_LOSS);

    private ScanOptions() {}

    static boolean namesTopics(ConnectorOptions options) {
        return options.has(TOPIC) || options.has(PATTERN);
    }

    /** A table of upserts is read from its beginning unless it says otherwise, since any key may have been set there. */
    static Reading of(ConnectorOptions options, ClientSettings client, boolean isUpserts) {
        Subscription topics = topics(options);
        return new Reading(
                client,
                topics,
                start(options.under(START), topics, client, isUpserts),
                stop(options.under(STOP), topics),
                options.millis(DISCOVERY, Reading.USUAL_DISCOVERY_MILLIS, 0),
                new Reading.OnLoss(
                        options.choice(FAIL_ON_LOSS, List.of("true", "false")).equals("true"),
                        "'" + FAIL_ON_LOSS + "'"));
    }

    private static Subscription topics(ConnectorOptions options) {
        if (!options.has(PATTERN)) {
            List<String> names = Arrays.stream(options.required(TOPIC).split(";", -1))
                    .map(String::strip)
                    .toList();
            if (!names.stream().allMatch(Subscription::isTopicName)) {
                throw options.invalid(TOPIC, "names of letters, digits, '.', '_' and '-', with ; between them");
            }
            return new Subscription.Topics(names);
        }
        if (options.has(TOPIC)) {
            throw options.invalid(PATTERN, "left out beside '" + TOPIC + "'");
        }
        try {
            return new Subscription.Matching(Pattern.compile(options.required(PATTERN)));
        } catch (PatternSyntaxException e) {
            throw options.invalid(PATTERN, "a regular expression").causedBy(e);
        }
    }

    private static Boundary start(
            ConnectorOptions options, Subscription topics, ClientSettings client, boolean isUpserts) {
        Boundary ofGroup = Boundary.committed(Boundary.reset(
                Objects.requireNonNullElse(client.get(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG), "earliest")));
        return switch (mode(
                options, List.of("group-offsets", "earliest-offset", "latest-offset", "timestamp", OFFSETS))) {
            case "group-offsets" -> isUpserts && !options.has(MODE) ? Boundary.EARLIEST : ofGroup;
            case "earliest-offset" -> Boundary.EARLIEST;
            case "latest-offset" -> Boundary.LATEST;
            case "timestamp" -> atTime(options);
            default -> Boundary.at(offsets(options, topics), ofGroup);
        };
    }

    private static @Nullable Boundary stop(ConnectorOptions options, Subscription topics) {
        return switch (mode(options, List.of("unbounded", "latest-offset", "group-offsets", "timestamp", OFFSETS))) {
            case "unbounded" -> null;
            case "latest-offset" -> Boundary.LATEST;
            case "group-offsets" -> Boundary.committed(Boundary.EARLIEST);
            case "timestamp" -> atTime(options);
            default -> Boundary.at(offsets(options, topics), Boundary.EARLIEST);
        };
    }

    /** A position that its mode would ignore is an error. */
    private static String mode(ConnectorOptions options, List<String> modes) {
        String mode = options.choice(MODE, modes);
        Map.of(OFFSETS, OFFSETS, MILLIS, "timestamp").forEach((option, owner) -> {
            if (options.has(option) && !mode.equals(owner)) {
                throw options.invalid(option, "left out unless the mode is " + owner);
            }
        });
        return mode;
    }

    private static Boundary atTime(ConnectorOptions options) {
        options.required(MILLIS);
        return Boundary.atTime(options.wholeNumber(MILLIS, 0, 0, Long.MAX_VALUE), Boundary.LATEST);
    }

    private static Map<TopicPartition, Long> offsets(ConnectorOptions options, Subscription topics) {
        String topic =
                topics.onlyTopic().orElseThrow(() -> options.invalid(MODE, "another for a table of several topics"));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        for (String entry : options.required(OFFSETS).split(";")) {
            Matcher parts = OFFSET.matcher(entry);
            if (!parts.matches()
                    || offsets.put(
                                    new TopicPartition(topic, Integer.parseInt(parts.group(1))),
                                    Long.valueOf(parts.group(2)))
                            != null) {
                throw options.invalid(OFFSETS, "like 'partition:0,offset:42;partition:1,offset:300'");
            }
        }
        return offsets;
    }
}
