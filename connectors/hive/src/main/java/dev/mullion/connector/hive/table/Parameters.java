package dev.mullion.connector.hive.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The keys among a table's parameters that belong to Hive or Spark, and not to the table's users. */
public final class Parameters {
    static final String COMMENT = "comment";
    /** The server goes by this, and not by the table's type, when it decides whether to delete files. */
    static final String EXTERNAL = "EXTERNAL";

    static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";
    static final String PURGE = "external.table.purge";

    /** The server sets it where it is missing. */
    static final String CHANGE_TIME = "transient_lastDdlTime";

    static final String SPARK = "spark.sql.";
    static final String PROVIDER = SPARK + "sources.provider";
    static final String SCHEMA = SPARK + "sources.schema";
    static final String PARTITION_COLUMN = SCHEMA + ".partCol.";
    static final String BUCKETS = SCHEMA + ".numBuckets";
    /** {@link #CATALOG} if the metastore knows the partitions of a data source table. */
    static final String PARTITION_PROVIDER = SPARK + "partitionProvider";

    static final String CATALOG = "catalog";

    static final String VIEW = "view.";
    static final String VIEW_NAMESPACE = VIEW + "catalogAndNamespace.part.";
    static final String VIEW_COLUMN = VIEW + "query.out.col.";
    static final String VIEW_SETTING = VIEW + "sqlConfig.";

    private static final Set<String> HIVE_STATISTICS =
            Set.of("COLUMN_STATS_ACCURATE", "numRows", "rawDataSize", "numFiles", "totalSize", "numFilesErasureCoded");

    private Parameters() {}

    /** Whether a write makes the value of the key wrong. */
    public static boolean isStatistic(String key) {
        return HIVE_STATISTICS.contains(key) || key.startsWith(SPARK + "statistics.");
    }

    static boolean isInternal(String key, boolean isView) {
        return key.startsWith(SPARK)
                || (isView && key.startsWith(VIEW))
                || isStatistic(key)
                || List.of(COMMENT, EXTERNAL, TRANSLATED, CHANGE_TIME).contains(key);
    }

    /** The values of the prefix followed by 0, 1 and so on. */
    static List<String> list(Map<String, String> parameters, String prefix) {
        List<String> values = new ArrayList<>();
        while (parameters.containsKey(prefix + values.size())) {
            values.add(parameters.get(prefix + values.size()));
        }
        return values;
    }

    static void putList(Map<String, String> parameters, String countKey, String prefix, List<String> values) {
        if (!values.isEmpty()) {
            parameters.put(countKey, String.valueOf(values.size()));
        }
        for (int index = 0; index < values.size(); index++) {
            parameters.put(prefix + index, values.get(index));
        }
    }
}
