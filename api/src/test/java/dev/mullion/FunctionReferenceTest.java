package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.function.definition.Binder;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.FunctionHelp;
import dev.mullion.planner.analyzer.Analyzer;
import dev.mullion.session.ControlCharacters;
import dev.mullion.stream.time.ManualClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs every function's example. With {@code -Dupdate} it also writes the reference page, which it otherwise checks. */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../docs/functions.md");
    private static final String HEAD = """
            # Functions

            Every SQL function, with an example and its result on 2024-02-29 at 12:00 UTC. `DESCRIBE FUNCTION name` shows one, and
            `SHOW FUNCTIONS LIKE '*date*'` finds names. The page is generated from the function table by
            `mvn test -Dupdate -Dtest=FunctionReferenceTest -pl api -am`.
            """;

    private final Session session = Session.builder()
            .config("spark.sql.session.timeZone", "UTC")
            .clock(new ManualClock(Instant.parse("2024-02-29T12:00:00Z").toEpochMilli()))
            .create();

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void thePageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(HEAD);
        for (String kind : List.of("Scalar", "Aggregate", "Window", "Generator")) {
            page.append("\n## ")
                    .append(kind)
                    .append(" functions\n\n| Function | Meaning | Example | Result |\n|---|---|---|---|\n");
            Analyzer.builtInFunctions().values().stream()
                    .filter(help -> help.kind().equalsIgnoreCase(kind)
                            && help.name().equals(help.function().names().getFirst()))
                    .forEach(help -> page.append(entry(help)));
        }
        if (System.getProperty("update") != null) {
            Files.writeString(PAGE, page);
        }
        assertThat(PAGE).hasContent(page.toString());
    }

    private String entry(FunctionHelp help) {
        FunctionDefinition function = help.function();
        assertThat(function.doc()).as("the doc of %s", help.name()).isNotBlank();
        List<String> rows = TextRows.of(session.execute(help.exampleQuery())).stream()
                .map(row -> row.stream()
                        .map(value -> Objects.requireNonNullElse(value, "NULL"))
                        .collect(Collectors.joining(", ")))
                .toList();
        assertThat(rows).as(help.exampleQuery()).isNotEmpty();
        boolean varies =
                function.binder() instanceof Binder.OfRowId || help.name().equals("current_user");
        List<String> aliases = function.names().subList(1, function.names().size());
        return Stream.of(
                        code(help.usage())
                                + (aliases.isEmpty()
                                        ? ""
                                        : "<br>also " + code(aliases).replace("<br>", ", ")),
                        function.doc(),
                        code(List.of(function.example())),
                        varies ? "varies" : code(rows))
                .map(cell -> ControlCharacters.escaped(cell)
                        .replaceAll("\\p{Cntrl}", "?")
                        .replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String code(List<String> lines) {
        return lines.stream()
                .map(line -> line.contains("`") ? "`` " + line + " ``" : "`" + line + "`")
                .collect(Collectors.joining("<br>"));
    }

    @Test
    void describesAFunction() {
        assertThat(lines("DESCRIBE FUNCTION Soundex"))
                .startsWith("Function: soundex", "Kind: scalar", "Usage: soundex(STRING) -> STRING")
                .last()
                .asString()
                .startsWith("Example: SELECT soundex(");
        assertThat(lines("DESC FUNCTION EXTENDED window")).contains("Usage: window(2 to 4 arguments)");
        assertThat(lines("DESCRIBE FUNCTION +")).contains("Function: +");
        assertThatThrownBy(() -> lines("DESCRIBE FUNCTION nope")).hasMessageContaining("[UNRESOLVED_ROUTINE]");
    }

    @Test
    void listsFunctions() {
        session.udf().register("weekend", (Integer day) -> day > 4, DataTypes.BooleanType);
        assertThat(lines("SHOW FUNCTIONS LIKE 'WEEK*|abs'")).containsExactly("abs", "weekday", "weekend", "weekofyear");
        assertThat(lines("SHOW USER FUNCTIONS")).containsExactly("weekend");
        assertThat(lines("SHOW SYSTEM FUNCTIONS 'weeke*'")).isEmpty();
        assertThat(lines("DESCRIBE FUNCTION weekend")).contains("Usage: weekend(1 argument)");
    }

    private List<String> lines(String statement) {
        return session.sql(statement).collect(String.class);
    }
}
