package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.function.FunctionTable;
import dev.mullion.function.definition.FunctionDefinition;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class FunctionExamplesTest {
    @TestFactory
    Stream<DynamicTest> everyFunctionHasAnExampleThatGivesRows() {
        return FunctionTable.names().stream().map(name -> dynamicTest(name, () -> check(name)));
    }

    private static void check(String name) {
        FunctionDefinition function = FunctionTable.find(name).orElseThrow();
        assertThat(function.doc()).as("the doc of %s", name).isNotBlank();
        assertThat(function.example()).as("the example of %s", name).isNotBlank();
        String query = function.example().startsWith("SELECT ") ? function.example() : "SELECT " + function.example();
        try (Session session = Session.builder().create()) {
            assertThat(TextRows.of(session.execute(query))).as(query).isNotEmpty();
        }
    }
}
