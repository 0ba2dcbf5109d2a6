package dev.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Result;
import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.session.Faults;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever is made of a recorded statement gets an answer or a named error. For a longer campaign, set
 * {@code -Dmutations.rounds}, {@code -Dmutations.seed}, and perhaps {@code -Dmutations.cases} to another folder of cases.
 */
class MutatedStatementsTest {
    private static final int ROUNDS = Integer.getInteger("mutations.rounds", 80);
    private static final int MUTATIONS_OF_CASE = 12;
    private static final Set<String> FAULTS = Set.of("INTERNAL_ERROR", "OUT_OF_MEMORY", "STATEMENT_TOO_COMPLEX");

    /** Such a query may rightly take hours, so it is only planned. */
    private static final Pattern LONG_RUNNING =
            Pattern.compile("(?is)(?=.*\\b(range|recursive)\\b).*(\\d{5}|\\de\\d).*");

    private final Random random = new Random(Long.getLong("mutations.seed", 1));
    private final Map<String, Integer> outcomes = new TreeMap<>();

    /** For each kind of fault, the shortest statement that shows it. */
    private final Map<String, String> faults = new TreeMap<>();

    @TempDir
    Path root;

    @Test
    void queries() throws IOException, URISyntaxException {
        String other = System.getProperty("mutations.cases");
        List<List<RecordedCase>> files = read(other == null ? resource("/conformance") : Path.of(other));
        Mutations mutations = mutationsOf(files);
        for (int round = 0; round < ROUNDS; round++) {
            RecordedCase recorded = mutations.pick(mutations.pick(files));
            Path folder = Files.createTempDirectory(root, "case");
            try (Session session = open(recorded, folder)) {
                for (String setup : recorded.setup()) {
                    attempt(random.nextInt(8) == 0 ? mutations.of(setup) : setup, session, folder);
                }
                for (int i = 0; i < MUTATIONS_OF_CASE; i++) {
                    attempt(mutations.of(recorded.sql()), session, folder);
                }
            }
        }
    }

    @Test
    void scripts() throws IOException, URISyntaxException {
        List<List<RecordedCase>> scripts = read(resource("/scripts"));
        Mutations mutations = mutationsOf(scripts);
        for (int round = 0; round <= ROUNDS / 200; round++) {
            List<RecordedCase> script = mutations.pick(scripts);
            Path folder = Files.createTempDirectory(root, "script");
            try (Session session = open(script.getFirst(), folder)) {
                for (RecordedCase recorded : script) {
                    writeFiles(recorded, folder);
                    attempt(mutations.of(recorded.sql()), session, folder);
                    attempt(recorded.sql(), session, folder);
                    attempt(mutations.of(recorded.sql()), session, folder);
                }
            }
        }
    }

    @Test
    void typesAndSchemas() {
        Mutations mutations = new Mutations(random, Mutations.TYPES);
        for (int round = 0; round < 10 * ROUNDS; round++) {
            String type = mutations.pick(Mutations.TYPES);
            String text = mutations.ofTokens(random.nextBoolean() ? type : "a " + type + ", b ARRAY<" + type + ">");
            count(text, () -> {
                assertThat(SqlParser.parseTypeOrSchema(text).sql()).isNotEmpty();
                return "answered";
            });
        }
    }

    @AfterEach
    void hasMetAnswersAndErrorsButNoFault() {
        System.out.println("Mutations: " + outcomes);
        faults.forEach((kind, text) -> System.out.println(kind + ": " + text.replace('\n', ' ')));
        assertThat(faults.keySet()).isEmpty();
        assertThat(outcomes).containsKeys("answered", "not parsed");
    }

    private void attempt(String sql, Session session, Path folder) {
        count(sql, () -> {
            if (!Sandbox.holds(sql, SqlParser.parse(sql))) {
                return "only parsed";
            }
            String own = sql.replace("${dir}", folder.toString()).replace("${warehouse}", warehouse(folder));
            boolean isLong = LONG_RUNNING.matcher(sql).matches();
            Result result = session.execute(isLong && !sql.startsWith("EXPLAIN") ? "EXPLAIN " + own : own);
            result.asText().forEachBatch(batch -> {});
            return isLong ? "only planned" : "answered";
        });
    }

    private void count(String text, Supplier<String> attempt) {
        String outcome;
        try {
            outcome = Faults.named(attempt);
        } catch (MullionException error) {
            String condition = error.condition().name();
            outcome = FAULTS.contains(condition) ? "fault" : condition.startsWith("PARSE_") ? "not parsed" : "refused";
            if (outcome.equals("fault")) {
                faults.merge(
                        kindOf(error), text, (first, second) -> first.length() <= second.length() ? first : second);
            }
        }
        outcomes.merge(outcome, 1, Integer::sum);
    }

    private static String kindOf(Throwable fault) {
        return fault.getCause() != null
                ? kindOf(fault.getCause())
                : fault.getClass().getSimpleName() + " in "
                        + Stream.of(fault.getStackTrace())
                                .filter(frame -> frame.getClassName().startsWith("dev.mullion"))
                                .limit(3)
                                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                                .toList();
    }

    private Mutations mutationsOf(List<List<RecordedCase>> files) {
        return new Mutations(
                random,
                files.stream()
                        .flatMap(List::stream)
                        .map(RecordedCase::sql)
                        .filter(sql -> !sql.isBlank())
                        .toList());
    }

    private static Session open(RecordedCase recorded, Path folder) throws IOException {
        writeFiles(recorded, folder);
        Session.Builder builder = Session.builder().config("spark.sql.warehouse.dir", warehouse(folder));
        if (recorded.setup().stream().anyMatch(sql -> sql.contains("WATERMARK"))) {
            builder.config("execution.runtime-mode", "streaming");
        }
        recorded.conf().forEach(builder::config);
        return builder.create();
    }

    private static void writeFiles(RecordedCase recorded, Path folder) throws IOException {
        for (Map.Entry<String, String> file : recorded.files().entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
    }

    private static String warehouse(Path folder) {
        return folder.resolve("warehouse").toString();
    }

    private Path resource(String name) throws URISyntaxException {
        return Path.of(getClass().getResource(name).toURI());
    }

    private static List<List<RecordedCase>> read(Path folder) throws IOException {
        List<List<RecordedCase>> files = new ArrayList<>();
        try (Stream<Path> all = Files.list(folder)) {
            for (Path file : all.filter(each -> each.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList()) {
                files.add(List.copyOf(RecordedCase.read(file).values()));
            }
        }
        return files;
    }
}
