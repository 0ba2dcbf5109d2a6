package dev.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import dev.mullion.columns.setting.Settings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays each file of the {@code scripts} resource folder, whose statements build on one another, in a new warehouse. */
class RecordedScriptsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"databases", "tables", "partitions", "hive", "views"})
    void answersAgreeWithTheRecordedOnes(String script) throws IOException, URISyntaxException {
        Map<String, RecordedCase> cases = RecordedCase.read(
                Path.of(getClass().getResource("/scripts/" + script + ".jsonl").toURI()));
        Path warehouse = folder.resolve("warehouse");
        List<String> faults = new ArrayList<>();
        try (Session session = Session.builder()
                .config(Settings.TIME_ZONE, "UTC")
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .create()) {
            for (RecordedCase recorded : cases.values()) {
                for (Map.Entry<String, String> file : recorded.files().entrySet()) {
                    Files.writeString(folder.resolve(file.getKey()), file.getValue());
                }
                String sql = recorded.sql()
                        .replace("${dir}", folder.toString())
                        .replace("${warehouse}", warehouse.toString());
                new Judge(new RecordedCase(
                                recorded.id(),
                                Map.of(),
                                Map.of(),
                                List.of(),
                                sql,
                                recorded.ordered(),
                                recorded.columns(),
                                recorded.rows(),
                                recorded.error()))
                        .fault(session)
                        .ifPresent(fault -> faults.add("%s, %s: %s".formatted(recorded.id(), sql, fault)));
            }
        }
        assertThat(cases).isNotEmpty();
        assertThat(faults).isEmpty();
    }
}
