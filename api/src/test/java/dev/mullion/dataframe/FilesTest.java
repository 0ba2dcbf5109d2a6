package dev.mullion.dataframe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataFrame;
import dev.mullion.SaveMode;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest extends Frames {
    @TempDir
    Path folder;

    @Test
    void readsWhatItWrote() {
        String path = folder.resolve("visits").toString();
        visits.write().partitionBy("id").parquet(path);
        assertThat(sorted(session.read().load(path).select("id", "page", "seconds")))
                .isEqualTo(sorted(visits));
        visits.write()
                .mode(SaveMode.Overwrite)
                .options(Map.of("HEADER", true, "sep", ";"))
                .csv(path);
        assertThat(rows(session.read()
                        .option("header", true)
                        .option("sep", ";")
                        .option("inferSchema", true)
                        .csv(path)))
                .isEqualTo(rows(visits));
    }

    @Test
    void followsTheSaveMode() {
        String path = folder.resolve("users").toString();
        users.write().save(path);
        DataFrame stored = session.read().parquet(path).cache();
        assertThat(condition(() -> users.write().save(path))).isEqualTo("PATH_ALREADY_EXISTS");
        users.write().mode("ignore").save(path);
        assertThat(stored.count()).isEqualTo(3);
        users.write().mode("append").option("path", path).save();
        assertThat(stored.count())
                .as("a write refreshes the caches of its folder")
                .isEqualTo(6);
        assertThat(stored.inputFiles()).hasSize(2);
        assertThat(condition(() -> users.write().mode("upsert"))).isEqualTo("INVALID_SAVE_MODE");
    }
}
