package dev.mullion.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.function.FunctionTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionSuiteTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            atan2(1, -1)                            | atan2(i1, i2)
            round(2.345, 2)                         | round(d1, 2)
            regexp_replace('gate 12', '(1)', '$1')  | regexp_replace(text, '(1)', '$1')
            date_format(DATE '2024-02-29', 'yyyy')  | date_format(day1, 'yyyy')
            array_union(array(1, NULL), array(2))   | array_union(ints1, ints2)
            SELECT f(v) FROM VALUES (NULL), ('a') AS t(v) | SELECT f(v) FROM (SELECT bucket, text AS v FROM t) GROUP BY bucket
            """)
    void dataBecomesColumnsAndSettingsStay(String example, String query) throws IOException {
        assertThat(new ExampleQuery(FunctionSuite.read().columns()).of(example)).contains(query);
    }

    @Test
    void everyFunctionIsTimedOrNamed() throws IOException {
        FunctionSuite suite = FunctionSuite.read();
        Map<String, List<String>> leftOut = new TreeMap<>(suite.skipped());
        Map<String, String> calls = suite.calls(leftOut);
        List<String> named = leftOut.values().stream().flatMap(List::stream).toList();
        assertThat(named).contains("pi").doesNotContainAnyElementsOf(calls.keySet());
        assertThat(FunctionTable.names())
                .map(name -> FunctionTable.find(name).orElseThrow().names().getFirst())
                .allMatch(name -> calls.containsKey(name) || named.contains(name));
    }
}
