package dev.mullion.extreme;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.Session;
import dev.mullion.TextRows;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.definition.FunctionHelp;
import dev.mullion.planner.analyzer.Analyzer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Whatever a function is given, the outcome is an answer or a short error that names a cause. For a longer campaign, set
 * {@code -Dextremes.rounds} and {@code -Dextremes.seed}, and to narrow it {@code -Dextremes.only} to a regular expression.
 */
class ExtremeArgumentsTest {
    private static final int ROUNDS = Integer.getInteger("extremes.rounds", 4);
    private static final int PATIENCE_SECONDS = Integer.getInteger("extremes.patience", 120);
    private static final Pattern ONLY = Pattern.compile(System.getProperty("extremes.only", ""));
    private static final Set<String> FAULTS = Set.of("INTERNAL_ERROR", "OUT_OF_MEMORY", "STATEMENT_TOO_COMPLEX");
    private static final int LONGEST_REASON = 2500;

    private final Draws draws = new Draws(Long.getLong("extremes.seed", 1));
    private final List<Session> sessions = List.of(
            builder("UTC").create(),
            builder("America/Los_Angeles").config(Settings.ANSI, true).create(),
            builder("Pacific/Kiritimati").config(Settings.ANSI, false).create());
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

    /** The shortest query for each fault. */
    private final Map<String, String> faults = new TreeMap<>();

    private int queries;
    private int answers;

    private static Session.Builder builder(String zone) {
        return Session.builder().master("local").config("spark.sql.session.timeZone", zone);
    }

    @AfterEach
    void close() {
        threads.shutdownNow();
        sessions.forEach(Session::close);
    }

    @Test
    void everyFunction() throws InterruptedException {
        for (FunctionHelp help : Analyzer.builtInFunctions().values()) {
            if (help.name().equals(help.function().names().getFirst())
                    && ONLY.matcher(help.name()).find()) {
                Calls calls = new Calls(help, sessions.getFirst(), draws);
                for (int round = 0; round < ROUNDS; round++) {
                    if (answers(help.name(), calls.next())) {
                        calls.answered();
                    }
                }
            }
        }
        assertNoFaults();
    }

    @Test
    void castsTableFunctionsAndSmallLanguages() throws InterruptedException {
        Forms forms = new Forms(draws);
        for (String template :
                Forms.TEMPLATES.stream().filter(ONLY.asPredicate()).toList()) {
            for (int round = 0; round < 3 * ROUNDS; round++) {
                answers(template, forms.fill(template));
            }
        }
        assertNoFaults();
    }

    @Test
    void theExtremesAreValues() {
        List<String> values = EdgeValues.scalars();
        List<String> texts = TextRows.of(sessions.getFirst().execute("SELECT " + String.join(", ", values)))
                .getFirst();

        assertThat(IntStream.range(0, values.size())
                        .filter(i -> texts.get(i) == null)
                        .mapToObj(values::get))
                .containsExactly("parse_json('null')", "NULL");
    }

    private void assertNoFaults() {
        System.out.printf("%d queries gave %d answers.%n", queries, answers);
        assertThat(faults.entrySet().stream()
                        .map(fault -> fault.getKey() + "\n    " + fault.getValue() + "\n")
                        .collect(Collectors.joining()))
                .isEmpty();
        // Queries that all fail in the analyzer would find nothing.
        assertThat(answers).isGreaterThanOrEqualTo(queries / 4);
    }

    @CanIgnoreReturnValue
    private boolean answers(String subject, String query) throws InterruptedException {
        int mode = queries++ % sessions.size();
        Future<?> run =
                threads.submit(() -> sessions.get(mode).execute(query).asText().forEachBatch(batch -> {}));
        String fault;
        try {
            run.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            answers++;
            return true;
        } catch (TimeoutException hangs) {
            run.cancel(true);
            fault = "No end of " + subject;
        } catch (ExecutionException failure) {
            fault = faultIn(failure.getCause(), subject);
        }
        if (fault != null) {
            String shown = "(session " + mode + ") " + query.replaceAll("(?s)(.{1,3}?)\\1{50,}+", "$1$1$1…");
            faults.merge(fault, shown, BinaryOperator.minBy(Comparator.comparingInt(String::length)));
        }
        return false;
    }

    private static @Nullable String faultIn(Throwable failure, String subject) {
        if (failure instanceof MullionException error
                && !FAULTS.contains(error.condition().name())) {
            return error.reason().length() > LONGEST_REASON
                            && !error.condition().name().equals("USER_RAISED_EXCEPTION")
                    ? "A long " + error.condition().name()
                    : null;
        }
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        return cause.getClass().getSimpleName() + " in "
                + Stream.of(cause.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.mullion"))
                        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                        .limit(3)
                        .reduce((inner, outer) -> inner + ", " + outer)
                        .orElse(subject);
    }
}
