package dev.mullion.connector.files;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.sink.WritableTable;
import java.nio.file.Path;
import java.util.List;

/** A folder of CSV parts. All threads turn rows into lines, and one writes them in order. */
record CsvSink(String name, Path folder, StructType schema, FlinkCsv csv, Rolling rolling, Settings settings)
        implements WritableTable {
    @Override
    public String description() {
        return "the filesystem table " + name;
    }

    @Override
    public Accepts accepts() {
        return Accepts.APPENDS;
    }

    @Override
    public List<Stage> stages(Input input) {
        return List.of(
                new Stage("csv", Exchange.SPREAD, CsvEncoder.factory(schema, csv, settings)),
                new Stage("parts", Exchange.GATHER, PartWriter.factory(folder.toString(), rolling, input.endless())));
    }
}
