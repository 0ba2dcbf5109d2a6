package dev.mullion.connector.kafka.format;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.engine.format.DeclaredCsv;
import dev.mullion.formats.csv.CsvDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One record of CSV for a row, without a line break. */
record CsvMessages(StructType columns, DeclaredCsv csv, Settings settings) implements MessageFormat {
    @Override
    public Parser newParser(List<Integer> wanted) {
        CsvDecoder decoder = new CsvDecoder(columns, csv.forReading(settings), wanted);
        return texts -> {
            int[] starts = new int[texts.length + 1];
            for (int index = 0; index < texts.length; index++) {
                byte[] text = texts[index];
                if (text != null) {
                    decoder.add(text);
                }
                starts[index + 1] = decoder.size();
            }
            Map<Integer, String> byRow = new HashMap<>();
            Batch rows = decoder.take(byRow);
            Map<Integer, String> faults = new HashMap<>();
            for (int index = 0; index < texts.length && !byRow.isEmpty() && !csv.ignoresErrors(); index++) {
                if (starts[index] < starts[index + 1] && byRow.containsKey(starts[index])) {
                    faults.put(index, byRow.get(starts[index]));
                }
            }
            return new Parsed(rows, starts, faults);
        };
    }

    @Override
    public Function<Batch, BytesVector> newEncoder() {
        return csv.newEncoder(columns, settings).andThen(CsvMessages::withoutLineBreaks);
    }

    private static BytesVector withoutLineBreaks(BytesVector lines) {
        int[] offsets = lines.offsets();
        BytesBuilder texts = new BytesBuilder(lines.size(), offsets[lines.size()] - offsets[0]);
        for (int row = 0; row < lines.size(); row++) {
            texts.append(lines.data(), offsets[row], offsets[row + 1] - 1);
            texts.endRow();
        }
        return texts.build(null);
    }
}
