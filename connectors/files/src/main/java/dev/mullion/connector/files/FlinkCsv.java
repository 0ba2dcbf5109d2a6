package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.write.Encoding;
import dev.mullion.connector.files.write.Encodings;
import dev.mullion.engine.format.DeclaredCsv;
import java.util.List;

/** The format csv of a filesystem table. */
record FlinkCsv(DeclaredCsv csv) implements FlinkFormat {
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public FileFormat read(String path, List<DataFile> files, StructType schema, Settings settings) {
        return new CsvFiles(files, csv.forReading(settings), schema);
    }

    @Override
    public Encoding write(StructType schema, Settings settings) {
        return Encodings.declaredCsv(schema, csv, settings);
    }

    @Override
    public String advice() {
        return "The files are read as UTF-8 without a header. See the options '%s' and '%s', or set '%s' to read past malformed rows."
                .formatted(DeclaredCsv.DELIMITER, DeclaredCsv.MULTI_LINE, DeclaredCsv.IGNORE_ERRORS);
    }
}
