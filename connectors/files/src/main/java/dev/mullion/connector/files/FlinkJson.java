package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.write.Encoding;
import dev.mullion.connector.files.write.Encodings;
import dev.mullion.engine.format.DeclaredJson;
import dev.mullion.formats.json.JsonTable;
import java.util.List;

/** The format json of a filesystem table. */
record FlinkJson(DeclaredJson json) implements FlinkFormat {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public FileFormat read(String path, List<DataFile> files, StructType schema, Settings settings) {
        return new JsonFiles(JsonTable.declared(schema, json.rules(), json.forReading(settings)));
    }

    @Override
    public Encoding write(StructType schema, Settings settings) {
        return Encodings.of(name(), schema, json.forWriting(), settings);
    }

    @Override
    public String advice() {
        return "The files are read as UTF-8. Set '%s' to read past malformed rows."
                .formatted(DeclaredJson.IGNORE_ERRORS);
    }
}
