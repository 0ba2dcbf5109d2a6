package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.engine.job.Job;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StateTest {
    @ParameterizedTest
    @MethodSource("dev.mullion.engine.Queries#ofEveryOperator")
    void aJobGivesTheSameRowsWhenSerializedAndRestartedAfterEveryBatch(String query) {
        String sql = Queries.withEvents(400, 12, query);

        List<String> restarted = Queries.rows(
                sql,
                Queries.settings(23, 2),
                job -> new Job(Restarting.wrap(copy(job).root()), job.settings(), false));

        assertThat(Queries.sorted(restarted)).isNotEmpty().isEqualTo(Queries.sorted(Queries.rows(sql)));
    }

    private static Job copy(Job job) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(job);
            out.flush();
            return (Job) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
