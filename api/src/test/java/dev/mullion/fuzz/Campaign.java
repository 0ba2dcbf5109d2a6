package dev.mullion.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs seeded cases of damaged input. Each must end with an answer, or with an error that names the place.
 * {@code -Dfuzz.cases=N} makes a campaign longer, and {@code -Dfuzz.first=N} starts it at another case.
 */
final class Campaign {
    private static final Set<String> FAULTS = Set.of("INTERNAL_ERROR", "OUT_OF_MEMORY", "STATEMENT_TOO_COMPLEX");
    private static final Duration HANG = Duration.ofSeconds(Integer.getInteger("fuzz.hang", 120));
    private static final String ANSWER = "an answer";

    /** Damages some input and reads it. */
    interface Case {
        void run(Random random) throws Exception;
    }

    private final Predicate<MullionException> namesPlace;
    private final Map<String, Integer> outcomes = new TreeMap<>();

    /** The first case of each kind of fault. */
    private final Map<String, String> faults = new TreeMap<>();

    private Campaign(Predicate<MullionException> namesPlace) {
        this.namesPlace = namesPlace;
    }

    static void run(String name, int usualCases, Predicate<MullionException> namesPlace, Case each) {
        Campaign campaign = new Campaign(namesPlace);
        int first = Integer.getInteger("fuzz.first", 0);
        int cases = Integer.getInteger("fuzz.cases", usualCases);
        try {
            for (int number = first; number < first + cases; number++) {
                int current = number;
                assertTimeoutPreemptively(HANG, () -> campaign.attempt(each, current), () -> "case " + current);
            }
        } finally {
            if (cases != usualCases) {
                System.out.println(name + ": " + campaign.outcomes);
                campaign.faults.values().forEach(System.out::println);
            }
        }
        assertThat(campaign.faults.values()).as(name).isEmpty();
        assertThat(campaign.outcomes).as(name).containsKey(ANSWER).hasSizeGreaterThan(1);
    }

    static Session.Builder session() {
        return Session.builder().master("local[1]").config("spark.sql.session.timeZone", "UTC");
    }

    /** Copies a folder with all that is in it. */
    static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.skip(1).toList()) {
                Files.copy(path, to.resolve(from.relativize(path).toString()));
            }
        }
    }

    /** Makes the text of every value, so that a vector that breaks its own rules shows. */
    static void read(Session session, String query) {
        session.execute(query).asText().forEachBatch(batch -> {});
    }

    static Predicate<MullionException> mentions(Object place) {
        return error -> error.reason().contains(place.toString());
    }

    private void attempt(Case each, int number) throws Exception {
        String outcome = ANSWER;
        try {
            each.run(new Random(new SplittableRandom(number).nextLong()));
        } catch (MullionException error) {
            outcome = error.condition().name();
            if (FAULTS.contains(outcome) || !namesPlace.test(error)) {
                String kind = (outcome + error.reason() + origin(error)).replaceAll("-?\\d+|'.*'|`.*`", "");
                faults.putIfAbsent(kind, "case " + number + ": " + error.getMessage() + origin(error));
                outcome += " (a fault)";
            }
        }
        outcomes.merge(outcome, 1, Integer::sum);
    }

    private static String origin(MullionException error) {
        return error.getCause() == null
                ? ""
                : " " + error.getCause()
                        + Arrays.stream(error.getCause().getStackTrace())
                                .filter(frame -> frame.getClassName().startsWith("dev.mullion"))
                                .limit(5)
                                .map(frame -> " < " + frame.getFileName() + ":" + frame.getLineNumber())
                                .collect(Collectors.joining());
    }
}
