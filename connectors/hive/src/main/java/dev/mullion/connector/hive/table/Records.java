package dev.mullion.connector.hive.table;

import static java.util.Objects.requireNonNull;

import dev.mullion.planner.catalog.QualifiedName;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Thrift lets any field be absent. These are the ones without which the metastore stores no record. */
public final class Records {
    private Records() {}

    public static QualifiedName nameOf(Table table) {
        return new QualifiedName(requireNonNull(table.getDbName()), requireNonNull(table.getTableName()));
    }

    public static StorageDescriptor filesOf(Table table) {
        return requireNonNull(table.getSd());
    }

    public static StorageDescriptor filesOf(Partition partition) {
        return requireNonNull(partition.getSd());
    }

    static SerDeInfo serDeOf(StorageDescriptor files) {
        return requireNonNull(files.getSerdeInfo());
    }

    /** The record's own map, which can be changed. */
    public static Map<String, String> parametersOf(Table table) {
        if (!table.isSetParameters()) {
            table.setParameters(new HashMap<>());
        }
        return requireNonNull(table.getParameters());
    }
}
