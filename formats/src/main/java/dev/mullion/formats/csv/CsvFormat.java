package dev.mullion.formats.csv;

import dev.mullion.formats.Mode;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.List;

/** All that turns records into rows. */
record CsvFormat(Dialect dialect, List<Column> columns, Mode mode, String nullValue, boolean keepsEmptyText, Zone zone)
        implements Serializable {
    boolean isLenient() {
        return mode != Mode.FAILFAST;
    }
}
