package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.write.Encoding;
import java.io.Serializable;
import java.util.List;

/** The format of a filesystem table, with its options under Flink's names. */
interface FlinkFormat extends Serializable {
    String name();

    FileFormat read(String path, List<DataFile> files, StructType schema, Settings settings);

    Encoding write(StructType schema, Settings settings);

    /** What to try about a malformed row, in place of the reader's own options. */
    String advice();
}
