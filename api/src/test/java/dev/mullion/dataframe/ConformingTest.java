package dev.mullion.dataframe;

import static dev.mullion.functions.col;
import static dev.mullion.functions.spark_partition_id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.DataFrame;
import dev.mullion.DataTypes;
import dev.mullion.Row;
import dev.mullion.Session;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConformingTest {
    private final Session session = Session.builder().create();
    private final DataFrame sizes =
            session.sql("SELECT * FROM VALUES ('b', 1, 2.5D), ('a', 3, NULL), (NULL, 5, 6) AS t(name, n, x)");

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void toFindsColumnsByNameAndCastsThem() {
        DataFrame conformed = sizes.to(DataTypes.parseSchema("N STRING, extra DATE"));
        assertThat(conformed.columns()).containsExactly("N", "extra");
        assertThat(conformed.first().toList()).containsExactly("1", null);
        assertThatThrownBy(() -> sizes.to(DataTypes.parseSchema("name INT")))
                .hasMessageContaining("INVALID_COLUMN_OR_FIELD_DATA_TYPE");
        assertThatThrownBy(() -> sizes.to(DataTypes.parseSchema("x DOUBLE NOT NULL")))
                .hasMessageContaining("NULLABLE_COLUMN_OR_FIELD");
    }

    @Test
    void transposeSortsTheIndexAndWidensTheValues() {
        DataFrame turned = sizes.transpose(col("name"));
        assertThat(turned.columns()).containsExactly("key", "a", "b");
        assertThat(turned.collect()).containsExactly(Row.of("n", 3.0, 1.0), Row.of("x", null, 2.5));
    }

    @Test
    void repartitionByIdTakesTheNumberModuloTheCount() {
        assertThat(sizes.repartitionById(4, col("n"))
                        .select(col("n"), spark_partition_id())
                        .collect())
                .containsExactlyInAnyOrder(Row.of(1, 1), Row.of(3, 3), Row.of(5, 1));
    }
}
