package dev.mullion.checkpoint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Row;
import dev.mullion.Session;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.runtime.stored.ObjectBytes;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredRowTest {
    @Test
    void aRowComesBackWithItsNamesAndHoldsNoInnerClass() {
        try (Session session = Session.builder().create()) {
            Row row = session.sql("SELECT 1 AS `a b`, array(named_struct('x', DATE '2024-02-29')) AS c, NULL AS d")
                    .first();
            byte[] bytes = ObjectBytes.write(List.of(row, Row.of(2)), "test");

            List<?> read = (List<?>) new ObjectBytes(ProgramClasses.of(this)).read(new Bytes(bytes, 0, bytes.length));

            assertThat(read).isEqualTo(List.of(row, Row.of(2)));
            assertThat(((Row) read.getFirst()).schema().simpleName())
                    .isEqualTo(row.schema().simpleName());
            assertThat(new String(bytes, ISO_8859_1)).doesNotContain("StructType");
        }
    }
}
