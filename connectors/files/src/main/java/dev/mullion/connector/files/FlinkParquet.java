package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.write.Encoding;
import dev.mullion.connector.files.write.Encodings;
import dev.mullion.planner.catalog.ConnectorOptions;
import java.util.List;
import java.util.Map;

/** The {@code parquet.*} options of a filesystem table. */
record FlinkParquet(String codec) implements FlinkFormat {
    private static final String CODEC = "parquet.compression";
    static final List<String> OPTIONS = List.of(CODEC);

    static FlinkParquet of(ConnectorOptions options) {
        return new FlinkParquet(options.choice(CODEC, List.of("snappy", "zstd", "gzip", "lz4_raw", "uncompressed")));
    }

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public FileFormat read(String path, List<DataFile> files, StructType schema, Settings settings) {
        return new ParquetFiles(path, files, schema);
    }

    @Override
    public Encoding write(StructType schema, Settings settings) {
        return Encodings.of(name(), schema, Map.of("compression", codec), settings);
    }

    @Override
    public String advice() {
        return "No option reads past a damaged Parquet file.";
    }
}
